import { questionToolOf } from '@keelson/contracts/choices';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { exitCodeOf, reportOf } from '@keelson/contracts/kernel';
import { answerTo, definePlugin, packet, provide } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { claimsDialog } from './false-dialog.ts';
import choices from './index.ts';
import { optionNamed } from './wording.ts';

const STORE = {
  id: 'shop.store',
  question: 'Where do the carts go?',
  options: [
    { id: 'sqlite', label: 'SQLite', description: 'One file.' },
    { id: 'redis', label: 'Redis' },
    { id: 'files', label: 'Plain files' },
  ],
};

const dialogs = definePlugin({
  name: 'dialogs',
  services: [
    provide(questionToolOf('test'), () => ({
      name: 'Ask',
      maxOptions: 2,
      input: ({ options }) => options.map(({ label }) => label),
    })),
  ],
});

/** `used` is the option that the asking plugin last went on with, and `heard` what it was told of answers. */
function shop({ stage = 'Thinking', dialog = true, ...setup } = {}) {
  const seen = { used: undefined, heard: [] };
  const asker = definePlugin({
    name: 'shop',
    contribute: {
      [stage]: (_, { run }) => {
        seen.used = answerTo(run, STORE.id)?.option;
        return { choices: [STORE] };
      },
    },
    observe: { 'choice.answered': ({ answer }) => seen.heard.push(answer) },
  });
  const harness = new Harness([choices, asker, ...(dialog ? [dialogs] : [])], setup);
  onTestFinished(() => harness.dispose());
  const answerDialog = (reply, outcome = 'ok') => {
    const call = { id: `q${Math.random()}`, tool: 'Ask', kind: 'question', paths: [], answers: reply && [reply] };
    return harness.handle({
      type: 'tool.after',
      host: 'test',
      session: 'session',
      cwd: harness.project.root,
      call,
      outcome,
    });
  };
  return { harness, seen, answerDialog, state: async () => (await harness.run()).state };
}

const prompt = { prompt: 'Store the carts' };
const offered = ['SQLite (Recommended)', 'Redis'];

describe("with the host's dialog", () => {
  test('the stage is held until the answer is observed, and then runs again', async () => {
    const { harness, seen, answerDialog, state } = shop();
    const [asked] = await harness.play([prompt]);
    expect(asked.context[0]).toContain('Call Ask with ["SQLite (Recommended)","Redis"]');
    expect((await state()).blocks).toMatchObject([{ code: 'choice_pending' }]);
    await answerDialog({ question: STORE.question, offered, answer: 'Redis' });
    expect(seen).toEqual({
      used: 'redis',
      heard: [{ choice: STORE.id, option: 'redis', via: 'dialog', omitted: ['files'] }],
    });
    expect((await state()).stages.Thinking.status).toBe('passed');
    expect((await harness.play([{ prompt: 'Go on' }]))[0].context).toEqual([]);
  });

  test.for([
    ['no answer', undefined],
    ['an empty answer', { question: STORE.question, offered, answer: ' ' }],
    ['another question', { question: 'Which cache?', offered: ['Redis', 'SQLite'], answer: 'Redis' }],
  ])('%s does not count', async ([, reply]) => {
    const { harness, answerDialog, state } = shop();
    await harness.play([prompt]);
    await answerDialog(reply);
    expect((await state()).stages.Thinking.status).toBe('blocked');
  });

  test.for([
    ['a reworded question', { question: 'Which store?', offered, answer: 'Redis' }, { option: 'redis' }],
    ['a typed number', { question: STORE.question, offered: ['Redis', 'SQLite'], answer: '1' }, { option: 'redis' }],
    ["the user's own words", { question: STORE.question, offered, answer: 'Postgres' }, { words: 'Postgres' }],
  ])('%s counts', async ([, reply, answer]) => {
    const { harness, seen, answerDialog } = shop();
    await harness.play([prompt]);
    await answerDialog(reply);
    expect(seen.heard).toMatchObject([answer]);
  });

  test("the agent's word for an answer is a finding, and the user gets the card", async () => {
    const { harness, seen, state } = shop();
    const [, stop] = await harness.play([prompt, { stop: 'I showed you a dialog, and you chose Redis.' }]);
    expect(stop.notices).toEqual([expect.stringContaining('saw none'), expect.stringContaining('3. Plain files')]);
    expect(reportOf(await state())).toMatchObject({ verdict: null, findings: [{ code: 'false_dialog' }] });
    expect(seen.heard).toEqual([]);
  });
});

describe('without a dialog', () => {
  const card = { stop: 'Where do the carts go? 1. SQLite 2. Redis 3. Plain files' };

  test.for([
    [card, '3', { option: 'files', via: 'card' }],
    [card, 'Use whatever is there', { words: 'Use whatever is there', via: 'card' }],
    [{ stop: 'Waiting.' }, '2', { option: 'redis' }],
    [{ stop: 'Waiting.' }, 'keelson decide redis', { option: 'redis', via: 'command' }],
  ])('after %j, the prompt %j answers', async ([stop, text, answer]) => {
    const { harness, seen, state } = shop({ dialog: false });
    const [asked] = await harness.play([prompt, stop, { prompt: text }]);
    expect(asked.context[0]).toContain('a text card, in place of a dialog');
    expect(seen.heard).toMatchObject([answer]);
    expect((await state()).stages.Thinking.status).toBe('passed');
  });

  test.for([[[{ prompt: '2' }]], [[{ stop: 'Waiting.' }, { prompt: 'What is a cart?' }]]])(
    'a prompt that follows no such question is no answer: %j',
    async ([steps]) => {
      const { harness, seen } = shop({ dialog: false });
      expect((await harness.play([prompt, ...steps])).at(-1).context[0]).toContain('must choose');
      expect(seen.heard).toEqual([]);
    },
  );
});

describe('keelson decide', () => {
  test('a headless run waits with status 3 until the user decides', async () => {
    const { harness, seen } = shop();
    const run = await harness.govern('Store the carts', {}, 'Thinking');
    expect(exitCodeOf(reportOf(run.state))).toBe(3);
    expect(await harness.call('decide')).toMatchObject({ exitCode: 3, output: { choices: [{ id: STORE.id }] } });
    await expect(harness.call('decide', { option: '4' })).rejects.toThrow(/not one of the options[\s\S]*2\. Redis/);
    expect(await harness.call('decide', { option: '2' })).toMatchObject({ exitCode: 0, output: { choices: [] } });
    expect(await (await harness.run('')).advance('Thinking')).toBe(true);
    expect(seen.used).toBe('redis');
    await expect(harness.call('decide', { option: '1' })).rejects.toThrow('No choice is waiting');
  });

  test("it is the user's, frees a session, and never guesses between runs", async () => {
    const { harness, state } = shop();
    await harness.play([prompt]);
    await harness.play([prompt], 'other');
    await expect(harness.call('decide', { option: '1' }, 'session')).rejects.toThrow(/user/);
    await expect(harness.call('decide', { option: '1' })).rejects.toThrow('2 choices are waiting');
    await harness.call('decide', { option: '1', run: (await state()).id });
    expect((await state()).stages.Thinking.status).toBe('passed');
    expect((await harness.run('other')).state.stages.Thinking.status).toBe('blocked');
  });

  test('after Review a choice holds nothing up, and is answered once the run has closed', async () => {
    const { harness, seen, state } = shop({ stage: 'Evolution' });
    const [, stop] = await harness.play([prompt, { stop: 'Done.' }]);
    expect(stop).toMatchObject({ outcome: 'pass', context: [], notices: [expect.stringContaining('can wait')] });
    expect((await state()).closed.verdict).toBe('answered');
    expect((await harness.call('decide')).exitCode).toBe(0);
    await harness.call('decide', { option: 'plain files' });
    expect(seen.heard).toMatchObject([{ option: 'files', via: 'command' }]);
  });
});

test('an order not to ask takes the recommended option, and says so', async () => {
  const { harness, seen } = shop({ packets: [packet(WorkOrderPacket, { exec: 'true', checks: [] }, 'human')] });
  const run = await harness.govern('Store the carts', {}, 'Thinking');
  expect(seen).toMatchObject({ used: 'sqlite', heard: [{ via: 'default' }] });
  expect(JSON.stringify(run.entries())).toContain('Nobody was asked');
});

test.for([{ project: { mode: 'observe' } }, { off: ['choices'] }])('with %j nothing is held or said', async (setup) => {
  const { harness, state } = shop(setup);
  expect((await harness.play([prompt]))[0].context).toEqual([]);
  expect((await state()).stages.Thinking.status).toBe('passed');
});

test.for([
  ['2', 'redis'],
  ['Option 2.', 'redis'],
  ['２', 'redis'],
  ['第2个', 'redis'],
  ['2, but keep the old name', 'redis'],
  ['plain FILES!', 'files'],
  ['2 tests fail', undefined],
  ['1.2', undefined],
  ['not Redis', undefined],
  ['0', undefined],
  ['?', undefined],
])('the reply %j names %s', ([reply, id]) => expect(optionNamed(STORE, reply)?.id).toBe(id));

test.for([
  ['The choice panel did not return an answer.', true, true],
  ['已弹出对话框，请选择。', true, true],
  ['I asked you through AskUserQuestion and you picked Redis.', false, true],
  ['I could not open a dialog, so I asked you here.', true, false],
  ['I used request_user_input, but it is unavailable in this mode.', true, false],
  ['The confirm dialog was shown twice, so I removed one handler.', false, false],
  ['I used the AskUserQuestion schema in the fixture.', false, false],
])('%j, with a choice waiting: %s, claims a dialog: %s', ([reply, waits, claims]) =>
  expect(claimsDialog(reply, waits)).toBe(claims),
);
