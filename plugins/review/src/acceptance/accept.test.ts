import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { reportOf } from '@keelson/contracts/kernel';
import { MetaReviewPacket } from '@keelson/contracts/review';
import { expect, test } from 'vitest';
import { blocksOf, check, findingsOf, ONE_SKIPPED, projectWith, TESTS } from '../../test/project.ts';
import { ACCEPTED_FILE, parseAcceptances } from './file.ts';

const ACCEPT = { code: 'test_skipped', place: 'a.test.js', reason: 'Waits for the new adder' };
const ENTRY = { code: 'test_skipped', file: 'a.test.js', subject: 'adds', reason: 'Fine' };
const WRITTEN = JSON.stringify({ version: 1, accepted: [ENTRY] });
const textOf = (project) => readFileSync(join(project.project.root, ACCEPTED_FILE), 'utf8');

async function blocked(content = ONE_SKIPPED, setup = {}) {
  const project = projectWith(setup);
  project.write({ 'a.test.js': content });
  expect(blocksOf(await check(project))).toContain('test_skipped');
  return project;
}

test("a person's acceptance unblocks the agent's run, and its reason stays in the record", async () => {
  const project = projectWith();
  expect(blocksOf(await project.govern('Add', { 'a.test.js': ONE_SKIPPED }, 'Review'))).toEqual(['test_skipped']);
  await project.call('accept', ACCEPT);

  const run = await project.run();
  expect(await run.advance('Meta-Review')).toBe(true);
  expect(reportOf(run.state).findings).toMatchObject([
    { code: 'test_skipped', severity: 'high', accepted: ACCEPT.reason },
  ]);
  expect(run.packet(MetaReviewPacket).closures).toMatchObject([{ status: 'accepted', evidence: ACCEPT.reason }]);
  expect(await parseAcceptances(textOf(project))).toMatchObject([{ ...ENTRY, reason: ACCEPT.reason }]);
});

test('an acceptance follows its finding to another line, and covers no other test of the file', async () => {
  const project = await blocked();
  await project.call('accept', ACCEPT);
  project.write({ 'a.test.js': `\n\n${TESTS.replaceAll('it(', 'it.skip(')}` });
  const found = findingsOf(await check(project)).map(({ line, accepted }) => [line, accepted]);
  expect(found).toEqual([
    [4, undefined],
    [3, ACCEPT.reason],
  ]);
});

test("an acceptance that an agent's run writes does not count, even when the agent commits it", async () => {
  const project = projectWith();
  const run = await project.govern('Add', { 'a.test.js': ONE_SKIPPED, [ACCEPTED_FILE]: WRITTEN }, 'Review');
  expect(blocksOf(run)).toEqual(['acceptance_not_by_person', 'test_skipped']);
  project.git('add', '-A');
  project.git('commit', '-m', 'Work');
  await run.advance('Review');
  expect(blocksOf(run)).toEqual(['acceptance_not_by_person', 'test_skipped']);
});

test('an acceptance that was there before the run counts', async () => {
  const project = projectWith({ files: { 'a.test.js': TESTS, [ACCEPTED_FILE]: WRITTEN } });
  expect(blocksOf(await project.govern('Add', { 'a.test.js': ONE_SKIPPED }, 'Review'))).toEqual([]);
});

test('a check ignores an entry that was typed in and not committed', async () => {
  const project = await blocked();
  project.write({ [ACCEPTED_FILE]: WRITTEN });
  expect(blocksOf(await check(project))).toEqual(['test_skipped']);
});

test('a check on another machine counts a committed acceptance, and points it out', async () => {
  const project = await blocked();
  await project.call('accept', ACCEPT);
  project.git('add', '-A');
  project.git('commit', '-m', 'Skip');
  rmSync(join(project.project.root, '.keelson/state'), { recursive: true });
  const run = await check(project, 'HEAD~');
  expect(blocksOf(run)).toEqual([]);
  expect(findingsOf(run).map(({ code }) => code)).toEqual(['acceptance_added', 'test_skipped']);
});

test("neither an agent's shell nor a worker can accept", async () => {
  const project = await blocked();
  await project.play([{ prompt: 'Add' }]);
  await expect(project.call('accept', ACCEPT, 'session')).rejects.toMatchObject({ code: 'kernel.userOnly' });
  const worker = projectWith({ env: { KEELSON_TASK: 'main' } });
  await expect(worker.call('accept', ACCEPT)).rejects.toThrow('Only a person');
});

test('accept needs a reason, and one finding that a review has raised', async () => {
  const project = await blocked(TESTS.replaceAll('it(', 'it.skip('));
  await expect(project.call('accept', { ...ACCEPT, reason: ' ' })).rejects.toThrow('reason');
  await expect(project.call('accept', { ...ACCEPT, code: 'stub' })).rejects.toThrow('No recent review found stub');
  await expect(project.call('accept', ACCEPT)).rejects.toThrow('on lines 1, 2');
  const accepted = async (input) =>
    (await project.call('accept', { ...ACCEPT, ...input })).output.accepted.map(({ subject }) => subject);
  expect(await accepted({ place: '.\\a.test.js:2' })).toEqual(['rounds']);
  expect(await accepted({ all: true })).toEqual(['adds', 'rounds']);
  expect(await parseAcceptances(textOf(project))).toHaveLength(2);
});

test('a file saved with a byte-order mark, CRLF and comments is read, and keeps them', async () => {
  const saved = '\ufeff{\r\n  // Ours.\r\n  "version": 1,\r\n  "accepted": [],\r\n}\r\n';
  const project = await blocked(ONE_SKIPPED, { files: { 'a.test.js': TESTS, [ACCEPTED_FILE]: saved } });
  await project.call('accept', ACCEPT);
  expect(textOf(project)).toMatch(/^\ufeff\{\r\n {2}\/\/ Ours\.\r\n/);
  expect(textOf(project)).not.toMatch(/[^\r]\n/);
  expect(blocksOf(await check(project))).toEqual([]);
});

test('a damaged file accepts nothing, is named with its line, and is not overwritten', async () => {
  const damaged = '{ "version": 1,\n"accepted": [{ "code": "test_skipped" }] }';
  const project = await blocked(ONE_SKIPPED, { files: { 'a.test.js': TESTS, [ACCEPTED_FILE]: damaged } });
  expect(findingsOf(await check(project)).map(({ code }) => code)).toEqual(['test_skipped', 'acceptances_unreadable']);
  await expect(project.call('accept', ACCEPT)).rejects.toThrow(`${ACCEPTED_FILE}:2`);
  expect(textOf(project)).toBe(damaged);
  await expect(parseAcceptances('{ "version": 2 }')).rejects.toThrow('Update Keelson');
});
