import { writeFileSync } from 'node:fs';
import { Memory, MemoryRecallPacket } from '@keelson/contracts/memory';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { tokensIn } from '@keelson/search';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { briefing } from './budget.ts';
import memory from './index.ts';
import { startStore } from './location.ts';

const NOTES = [
  'The staging database listens on port 5433, not the default',
  'To deploy, run scripts/ship.sh. Never do it by hand',
  'parseHeader must keep duplicate keys for the proxy',
  'Always run the tests before you change a file',
  '数据库迁移之前必须先备份用户表',
];

async function project(notes = NOTES, setup = {}, plugins = []) {
  const harness = new Harness([memory, ...plugins], setup);
  onTestFinished(() => harness.dispose());
  for (const text of notes) await harness.call('memorize', { text });
  return harness;
}

const told = async (harness, prompt, session) =>
  (await harness.play([{ prompt }, { stop: '' }], session))[0].context.join('\n');

describe('a prompt', () => {
  it.each([
    ['Why can I not reach the staging database?', [0]],
    ['How do I deploy?', [1]],
    ['Simplify parse_header', [2]],
    ['帮我写一个数据库迁移脚本', [4]],
    ['Please fix the file and run it again', []],
    ['Make the port field on the settings page wider', []],
    ['帮我修改一下首页的按钮颜色', []],
    ['ok', []],
  ])('%j is told the notes %j', async (prompt, indexes) => {
    const context = await told(await project(), prompt);
    expect(NOTES.filter((note) => context.includes(note))).toEqual(indexes.map((index) => NOTES[index]));
    expect(context === '').toBe(indexes.length === 0);
  });

  it('hears of a memory once in a session, and again after a compaction', async () => {
    const harness = await project();
    const hears = async (session) => (await told(harness, 'How do I deploy?', session)).includes('ship.sh');
    expect([await hears(), await hears(), await hears(), await hears('other')]).toEqual([true, false, false, true]);
    await harness.handle({ type: 'session.start', source: 'compact', host: 'test', session: 'session', cwd: '.' });
    expect(await hears()).toBe(true);
  });

  it('keeps its hits as weak priors through a return to an earlier stage', async () => {
    const run = await (await project()).govern('Move the staging database', {}, 'Fetch');
    await run.returnTo('Critical', 'a plan came');
    await run.advance('Fetch');
    expect(run.packet(MemoryRecallPacket)).toMatchObject({
      strategy: 'project_only',
      hits: [{ text: NOTES[0], authorization: 'weak_prior' }],
    });
    expect(run.entries().filter(({ type }) => type === 'context')).toHaveLength(1);
  });

  it('is told nothing with a budget of 0', async () => {
    expect(await told(await project(NOTES, { options: { memory: { budgetTokens: 0 } } }), 'How do I deploy?')).toBe('');
  });

  it('goes on when the store is damaged, and the user is told once', async () => {
    const harness = await project([]);
    writeFileSync(startStore(harness.project.root).path, 'junk'.repeat(999));
    const decisions = await harness.play([{ prompt: 'How do I deploy?' }, { prompt: 'And roll back?' }]);
    expect(decisions.flatMap(({ notices }) => notices)).toEqual([expect.stringMatching(/is damaged.*file is kept/)]);
    expect((await harness.run()).state.stages.Fetch.status).toBe('passed');
  });
});

it('never tells more than the budget, and cuts a long first memory rather than drop it', () => {
  const text = fc.string({ unit: 'grapheme', size: 'large' });
  fc.assert(
    fc.property(fc.array(fc.record({ id: fc.constant('id'), text }), { minLength: 1 }), fc.nat(300), (hits, budget) => {
      const { text, ids } = briefing(hits, budget);
      if (ids.length > 0) expect(tokensIn(text)).toBeLessThan(budget + 0.001);
      if (budget >= 100) expect(ids.length).toBeGreaterThan(0);
    }),
  );
});

it('offers memorize, recall and forget as commands', async () => {
  const harness = await project([]);
  const { id } = (await harness.call('memorize', { text: 'Use pnpm' })).output;
  const found = await harness.call('recall', { query: 'pnpm' });
  expect(found.output).toMatchObject({ hits: [{ id, text: 'Use pnpm' }] });
  expect(found.output.hits[0].score).toBeGreaterThan(0);
  expect(found.text()).toBe(`${id}  Use pnpm`);
  expect((await harness.call('forget', { id })).text()).toBe(`Forgot ${id}.`);
  expect((await harness.call('recall', { query: 'pnpm' })).output).toEqual({ hits: [] });
  await expect(harness.call('recall', { query: 'pnpm', limit: 0 })).rejects.toThrow(/limit/);
});

it('offers the same store to other plugins', async () => {
  const run = async (_, { service }) => {
    const api = await service(Memory);
    await api.memorize('Deploy on weekdays');
    return api.recall('deploy');
  };
  const harness = await project(NOTES, {}, [{ name: 'user', operations: [{ name: 'use', summary: '', run }] }]);
  expect((await harness.call('use')).output.map(({ text }) => text)).toEqual(['Deploy on weekdays', NOTES[1]]);
});

testPlugin(
  it,
  [memory],
  [{ name: 'the plugin can be switched off', off: ['memory'], provided: { memoryRecallPacket: 'not_required' } }],
);
