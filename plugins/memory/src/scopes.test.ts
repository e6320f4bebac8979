import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, it, onTestFinished } from 'vitest';
import memory from './index.ts';
import { findStore, startStore } from './location.ts';

async function project(notes = [], setup = {}) {
  const harness = new Harness([memory], setup);
  onTestFinished(() => harness.dispose());
  const ask = async (name, input?, session?) => (await harness.call(name, input, session)).output;
  for (const text of notes) await ask('memorize', { text });
  const hits = async (query) => (await ask('recall', { query })).hits;
  const find = async (query) => (await hits(query)).map(({ text }) => text).sort();
  return Object.assign(harness, { ask, hits, find, root: harness.project.root });
}

const [BILLING, SEARCH, GENERAL] = [
  '@billing Retries wait a day',
  '@search Retries wait a second',
  'Retries by @Override or @ann are logged',
];

it('a sigil scopes reads and writes, and without one every enabled discipline is read', async () => {
  const own = await project([BILLING, SEARCH, GENERAL]);
  expect(await own.find('retries')).toEqual([BILLING, SEARCH, GENERAL]);
  expect(await own.find('how do @Billing retries work')).toEqual([BILLING]);
  await own.ask('discipline', { name: '@search', disable: true });
  expect([await own.find('retries'), await own.find('@search retries')]).toEqual([[BILLING, GENERAL], [SEARCH]]);
  expect((await own.ask('memory status')).stores).toMatchObject([
    { discipline: '', count: 1 },
    { discipline: 'billing', enabled: true },
    { discipline: 'search', enabled: false },
  ]);
  await expect(own.ask('discipline', { name: '../x', disable: true })).rejects.toThrow('no name for a discipline');
  await own.ask('forget', { id: SEARCH });
  expect(await own.find('@search retries')).toEqual([]);
});

it("a request's sigil scopes its prompt and the calls in its run, and no later one", async () => {
  const own = await project([BILLING, SEARCH]);
  const [{ context }] = await own.play([{ prompt: '@billing make retries wait longer' }]);
  expect([context.join().includes('a day'), context.join().includes('a second')]).toEqual([true, false]);
  expect(await own.ask('memorize', { text: 'Cards expire' }, 'session')).toMatchObject({ discipline: 'billing' });
  await own.play([{ stop: '' }]);
  expect((await own.ask('memorize', { text: 'Fonts are local' })).discipline).toBeUndefined();
});

it('a memory is stale while a file that it is tied to differs, until it is stored again', async () => {
  const text = 'The staging port is set in src/config.js.';
  const own = await project([text], { files: { 'src/config.js': 'a\n', 'b.js': '' } });
  await own.ask('memorize', { text: 'Workers use threads', file: ['b.js'] });
  await expect(own.ask('memorize', { text: 'x', file: ['../gone.js'] })).rejects.toThrow('not a file in this project');
  own.write({ 'src/config.js': 'a\r\n', 'b.js': null });
  expect([(await own.hits('port'))[0].stale, (await own.hits('threads'))[0].changed]).toEqual([undefined, ['b.js']]);
  own.write({ 'src/config.js': 'b\n' });
  const [{ context }] = await own.play([{ prompt: 'Change the staging port' }]);
  expect(context.join()).toContain(`(stale: src/config.js changed since) ${text}`);
  await own.ask('memorize', { text });
  expect((await own.hits('port'))[0].stale).toBeUndefined();
});

it('another project is read only where the config names it, and is never written', async () => {
  const [other, damaged] = [await project(), await project()];
  await other.ask('memorize', { text: 'Kafka keeps a week' });
  writeFileSync(startStore(damaged.root).path, 'junk'.repeat(999));
  const before = readFileSync(findStore(other.root).path);
  const own = await project(['Kafka runs locally'], {
    options: { memory: { projects: [other.root, damaged.root, 'gone'] } },
  });
  const { hits, warnings } = await own.ask('recall', { query: 'kafka week' });
  expect(hits).toMatchObject([{ project: other.root }, { project: undefined }]);
  expect(warnings).toEqual([expect.stringContaining('gone has no memory'), expect.stringContaining('passed over')]);
  await expect(own.ask('forget', { id: hits[0].id })).rejects.toThrow('No memory here');
  expect((await own.govern('Kafka', {}, 'Fetch')).packet(MemoryRecallPacket).strategy).toBe('cross_project_readonly');
  expect([readFileSync(findStore(other.root).path).equals(before), findStore(damaged.root).number]).toEqual([true, 1]);
});

it('export and then import give the same store', async () => {
  const notes = [BILLING, SEARCH, 'See a.js for "quotes",\n\ttabs and 中文\u2028too', GENERAL];
  const [first, second] = [
    await project(notes, { files: { 'a.js': '' } }),
    await project([], { files: { 'a.js': '' } }),
  ];
  await first.ask('discipline', { name: 'search', disable: true });
  const file = join(first.project.userHome, 'memories.jsonl');
  await first.ask('memory export', { file });
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(await second.ask('memory import', { file })).toEqual({ added: 4, merged: 0 });
  expect(await second.ask('memory import', { file })).toEqual({ added: 0, merged: 4 });
  expect(await second.ask('memory export')).toEqual(await first.ask('memory export'));
  expect(await second.hits('retries 中文')).toEqual(await first.hits('retries 中文'));
});

it.each([
  ['{"text":', /:2 is not a memory/],
  ['{"text":5}', /:2 is not a memory \(text/],
  ['{"text":"x","discipline":"../up"}', /no name for a discipline/],
  ['{"v":2}', /:2 is in format 2/],
])('an import with the line %s stores nothing', async (line, why) => {
  const own = await project();
  const file = join(own.project.userHome, 'memories.jsonl');
  writeFileSync(file, `{"text":"fine"}\n${line}\n`);
  await expect(own.ask('memory import', { file })).rejects.toThrow(why);
  expect(findStore(own.root)).toBeUndefined();
});
