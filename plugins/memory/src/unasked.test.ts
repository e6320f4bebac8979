import { MemoryKeptPacket, MemoryRecallPacket } from '@keelson/contracts/memory';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, it, onTestFinished } from 'vitest';
import memory from './index.ts';

function project(setup = {}) {
  const harness = new Harness([memory], { files: { 'app/[id]+.js': '', 'b.js': '' }, ...setup });
  onTestFinished(() => harness.dispose());
  return Object.assign(harness, {
    ask: async (name, input?, session?) => (await harness.call(name, input, session)).output,
    heard: async (steps, session) => (await harness.play(steps, session)).map(({ context }) => context.join()),
  });
}

it.each([
  ['Remember that staging listens on db.internal:5433. Now fix the form.', 'staging listens on db.internal:5433'],
  ['please remember: we deploy on Fridays', 'we deploy on Fridays'],
  ['Remember that bug in the parser?', undefined],
  ['Do you remember that we deploy on Fridays', undefined],
  ['Add a port helper. Remember that old runtimes have no URL class.', 'old runtimes have no URL class'],
  ['Fix the form\n\nOh, and remember that forms post JSON', 'forms post JSON'],
  ['Remember that we use a bundler, e.g. Vite, for the site.', 'we use a bundler, e.g. Vite, for the site'],
  ['Reword this: "Save often. Remember that drafts expire."', undefined],
  ['Fix the typo:\n```\nRemember that drafts expire.\n```', undefined],
  ['Answer this\n> Hello. Remember that drafts expire.', undefined],
  ['Proofread this page:\n\nDrafts\n\nRemember that drafts expire.', undefined],
  ['Ah, I remember that we deploy on Fridays.', undefined],
  ['Remember to run the tests.', undefined],
])('the prompt %j stores %j, and says so', async (prompt, text) => {
  const own = project();
  const [{ notices }] = await own.play([{ prompt }]);
  expect((await own.run()).packet(MemoryKeptPacket)?.[0].text).toBe(text);
  expect(notices).toEqual(text ? [expect.stringContaining(text)] : []);
});

it('what always holds is told once in each session and to each worker, whatever is asked', async () => {
  const own = project();
  await own.ask('memorize', { text: '@always Use pnpm' });
  const turns = [{ prompt: 'Add left-pad' }, { stop: '' }, { prompt: 'And lodash' }];
  expect(await own.heard(turns, 'a')).toEqual([expect.stringContaining('Use pnpm'), '', '']);
  const compacted = { type: 'session.start', source: 'compact', host: 'test', session: 'a', cwd: own.project.root };
  expect((await own.handle(compacted)).context.join()).toContain('Use pnpm');
  expect((await own.govern('Add left-pad', {}, 'Fetch')).packet(MemoryRecallPacket).hits).toHaveLength(1);
  await own.ask('discipline', { name: 'always', disable: true });
  expect(await own.heard(turns, 'b')).toEqual(['', '', '']);
});

it('of more than the budget holds, the newest are told, and the rest do not follow later', async () => {
  const own = project({ options: { memory: { budgetTokens: 25 } } });
  for (const name of ['alpha', 'bravo', 'charlie', 'delta'])
    await own.ask('memorize', { text: `@always Prefer ${name}` });
  const [first, , second] = await own.heard([{ prompt: 'Go' }, { stop: '' }, { prompt: 'Go on' }], 'a');
  expect([first.includes('delta'), first.includes('alpha'), second]).toEqual([true, false, '']);
  expect(first).toMatch(/lists \d older one/);
});

it('a subagent hears what always holds with its first file, and only then', async () => {
  const own = project();
  await own.ask('memorize', { text: '@always Use pnpm' });
  await own.play([{ prompt: 'Tidy up' }], 'a');
  const read = async (id, subagent?) => {
    const call = { id, tool: 'Read', kind: 'read', paths: [`${own.project.root}/b.js`] };
    const action = { type: 'tool.before', host: 'test', session: 'a', cwd: own.project.root, call, subagent };
    return (await own.handle(action)).context.join();
  };
  expect([await read('1'), await read('2', 'helper'), await read('3', 'helper')]).toEqual([
    '',
    expect.stringContaining('Use pnpm'),
    '',
  ]);
});

it('a memory arrives when its file is first touched, and no other file brings it', async () => {
  const own = project();
  await own.ask('memorize', { text: 'Ids are not numbers', file: ['app/[id]+.js'] });
  const steps = [{ prompt: 'Tidy up' }, { read: 'b.js' }, { read: 'app/[id]+.js' }, { edit: 'app/[id]+.js' }];
  expect(await own.heard(steps, 'a')).toEqual(['', '', expect.stringContaining('Ids are not numbers'), '']);
});

it('the user hears of what the agent stored, and not of their own command', async () => {
  const own = project();
  await own.play([{ prompt: 'Hello' }]);
  await own.ask('memorize', { text: 'Fonts are local' });
  await own.ask('memorize', { text: 'Cards expire' }, 'session');
  const [{ notices }, again] = await own.play([{ stop: '' }, { stop: '' }]);
  expect([notices, again.notices]).toEqual([[expect.stringContaining('Cards expire')], []]);
});
