import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ReviewPacket } from '@keelson/contracts/review';
import { definePlugin, type Finding } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import { ADD, BROKEN_ADD, project } from '../../test/projects.ts';

const reviewer = (...findings: Finding[]) =>
  definePlugin({ name: 'reviewer', contribute: { Review: () => ({ findings }) } });
const HIGH: Finding = { code: 'test_skipped', severity: 'high', message: 'Skipped.', file: 'new.js', line: 3 };

test("one report has Review's findings and the failing check, for untracked files too", async () => {
  const harness = project({}, [reviewer(HIGH)]);
  harness.write({ 'add.js': BROKEN_ADD, 'new.js': '' });
  const { output, exitCode, text } = await harness.call('check');
  expect(output).toMatchObject({
    verdict: 'failed',
    files: ['add.js', 'new.js'],
    findings: [HIGH],
    evidence: [{ passed: false }],
  });
  expect(exitCode).toBe(1);
  expect(text()).toMatch(
    /high new.js:3 Skipped.[\s\S]*✗ node add.test.js[\s\S]*not ok 1 - adds[\s\S]*failed: 2 files changed, 1 finding/,
  );
});

test.each([
  ['medium', 'unverified', 0],
  ['high', 'failed', 1],
] as const)('--no-verify runs nothing, and with a %s finding is %s', async (severity, verdict, status) => {
  const harness = project({}, [reviewer({ ...HIGH, severity })]);
  harness.write({ 'add.js': BROKEN_ADD });
  const { output, exitCode } = await harness.call('check', { verify: false });
  expect(output).toMatchObject({ verdict, evidence: [] });
  expect(exitCode).toBe(status);
});

test.each([true, false])('a Review that crashed never passes, with verify %s', async (verify) => {
  const Review = () => {
    throw new RangeError('could not allocate memory');
  };
  const harness = project({}, [definePlugin({ name: 'reviewer', provides: [ReviewPacket], contribute: { Review } })]);
  harness.write({ 'add.js': `// Adds.\n${ADD}` });
  const { text, exitCode } = await harness.call('check', { verify });
  expect([text(), exitCode]).toEqual([expect.stringContaining('could not allocate memory'), 1]);
});

test('a branch is measured from where it parted, not from what its base has gained since', async () => {
  const harness = project();
  const commit = (files: Record<string, string>) => {
    harness.write(files);
    harness.git('add', '-A');
    harness.git('commit', '-qm', 'More');
  };
  harness.git('branch', 'feature');
  commit({ 'theirs.js': '' });
  const main = harness.git('rev-parse', 'HEAD').trim();
  harness.git('switch', '-q', 'feature');
  commit({ 'ours.js': '1' });
  expect((await harness.call('check', { base: main })).output).toMatchObject({
    verdict: 'verified',
    files: ['ours.js'],
  });
  expect((await harness.call('check')).text()).toMatch(/answered: Nothing changed since HEAD.*--base/);
  await expect(harness.call('check', { base: 'mian' })).rejects.toThrow(/"mian" is not a commit/);
});

test('--staged judges the commit to be, whatever the files say', async () => {
  const harness = project();
  harness.write({ 'add.js': BROKEN_ADD });
  harness.git('add', 'add.js');
  harness.write({ 'add.js': `// Mended.\n${ADD}`, 'draft.js': '', 'intended.js': '1' });
  harness.git('add', '-N', 'intended.js');
  const before = harness.git('status', '--short');
  expect((await harness.call('check', { staged: true })).output).toMatchObject({
    verdict: 'failed',
    files: ['add.js'],
  });
  expect((await harness.call('check', { staged: true, verify: false })).output).toMatchObject({ files: ['add.js'] });
  expect(harness.git('status', '--short')).toBe(before);
});

test('in a folder without git, every file is new', async () => {
  const harness = project();
  rmSync(join(harness.project.root, '.git'), { recursive: true });
  expect((await harness.call('check')).output).toMatchObject({ verdict: 'verified', files: ['add.js', 'add.test.js'] });
  await expect(harness.call('check', { staged: true })).rejects.toThrow(/needs a git repository/);
});

test("it leaves an agent's open run alone", async () => {
  const harness = project();
  await harness.play([{ prompt: 'Comment it' }, { edit: 'add.js', content: `// Adds.\n${ADD}` }]);
  await harness.call('check', {}, 'session');
  expect((await harness.run()).state).toMatchObject({
    request: 'Comment it',
    stages: { Verification: { status: 'pending' } },
  });
});
