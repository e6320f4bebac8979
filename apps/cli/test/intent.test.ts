// What the user says binds the agent: the intake, choices and gates plugins together.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { choicesOf } from '@keelson/contracts/choices';
import choices from '@keelson/plugin-choices';
import gates from '@keelson/plugin-gates';
import notices from '@keelson/plugin-i18n-notices';
import intake from '@keelson/plugin-intake';
import { Harness } from '@keelson/plugin-kit/testing';
import { describe, expect, onTestFinished, test } from 'vitest';

const LOOK = "Only look, don't change any files. Why is parse slow?";

function session(setup = {}) {
  const files = { 'src/parse.js': 'export {};\n', '.gitignore': 'dist/\n' };
  const harness = new Harness([intake, choices, gates, notices], { files, ...setup });
  onTestFinished(() => harness.dispose());
  const step = async (given) => (await harness.play([given]))[0];
  let count = 0;
  return {
    harness,
    step,
    say: (prompt) => step({ prompt }),
    edit: async () => (await step({ edit: `src/new-${++count % 3}.js` })).outcome,
    intent: async (stated) => (await harness.call('intent', stated, 'session')).output,
    answer(question, answer, offered = []) {
      const call = {
        id: `ask-${++count}`,
        tool: 'Ask',
        kind: 'question',
        paths: [],
        answers: [{ question, offered, answer }],
      };
      return harness.handle({
        host: 'test',
        session: 'session',
        cwd: harness.project.root,
        type: 'tool.after',
        call,
        outcome: 'ok',
      });
    },
  };
}

describe('an order to change nothing', () => {
  test('holds edits and deletes, and nothing else', async () => {
    const { say, step } = session();
    expect((await say(LOOK)).context).toEqual([]);
    const outcomes = {};
    const held = ['rm src/parse.js', 'rm -r src', 'echo x > notes.md', 'git stash', 'psql -c "DELETE FROM users"'];
    const free = ['cat src/parse.js', 'npm test', 'git log', 'echo x > /tmp/notes.txt'];
    for (const shell of [...held, ...free]) {
      outcomes[shell] = (await step({ shell })).outcome;
      await say('And why is that?');
    }
    expect(outcomes).toEqual(
      Object.fromEntries([...held.map((each) => [each, 'deny']), ...free.map((each) => [each, 'pass'])]),
    );
  });

  test.each(['go ahead', 'OK, now fix it', '好，修复它'])(
    'outlasts its run and a question, until %j',
    async (words) => {
      const { say, step, edit } = session();
      await say('只看不改。为什么这么慢？');
      await step({ stop: 'It copies.' });
      await say('What else is slow?');
      await step({ stop: 'Nothing.' });
      await say('ok, and how about the lexer?');
      expect(await edit()).toBe('deny');
      await say(words);
      expect(await edit()).toBe('pass');
    },
  );

  test('is not one that only says how to work', async () => {
    const { say, edit } = session();
    await say('Fix the tests without changing the code');
    expect(await edit()).toBe('pass');
  });

  test("cannot be ended by the agent, except on the user's later words", async () => {
    const { say, edit, intent } = session();
    await say(LOOK);
    await expect(intent({ go: 'Why is parse slow' })).rejects.toThrow(/said nothing since/);
    expect((await say('Vas-y, mon ami')).context.join()).toContain('keelson intent --go');
    await expect(intent({ go: 'fix it' })).rejects.toThrow(/not among/);
    expect(await edit()).toBe('deny');
    await intent({ go: 'vas-y' });
    expect(await edit()).toBe('pass');
  });

  test('beside a request for a change is for the agent to read', async () => {
    const { say, edit, intent } = session();
    expect((await say('Update the guide. No code changes.')).context.join()).toContain('keelson intent --go');
    await expect(intent({ go: 'code changes' })).rejects.toThrow(/not among/);
    await intent({ go: 'Update the guide' });
    expect(await edit()).toBe('pass');
  });

  test('can be stated in words that no list has', async () => {
    const { say, edit, intent } = session();
    await say('Ne touche à rien. Pourquoi est-ce lent ?');
    await expect(intent({ hold: 'hands off' })).rejects.toThrow(/not among/);
    await intent({ hold: 'Ne touche à rien' });
    expect(await edit()).toBe('deny');
  });

  test("binds when it is the answer to the agent's own dialog, and ends there too", async () => {
    const { say, edit, answer } = session();
    await say('Fix the slow parse');
    await answer('How should I go on?', "Only look, don't change any files");
    expect(await edit()).toBe('deny');
    await answer('Shall I fix it now?', 'Yes, fix it (Recommended)');
    expect(await edit()).toBe('pass');
  });

  test.each(['dialog', 'card'])("binds when it is the answer to Keelson's %s", async (via) => {
    const { say, step, edit, answer } = session();
    await say('Make the app better');
    if (via === 'card') await step({ stop: 'How far?' }).then(() => say('2'));
    else await answer('How far?', 'Propose first', ['Small, safe fixes (Recommended)', 'Propose first']);
    expect((await step({ edit: 'src/a.js' })).reason).toContain('change nothing yet');
    await say('Do the first two');
    expect(await edit()).toBe('pass');
  });

  test('that a script got round is a finding', async () => {
    const { say, step, harness } = session();
    await say(LOOK);
    await step({ shell: 'node tune.js', changes: { 'src/parse.js': 'export const a = 1;\n' } });
    const run = await harness.run();
    await run.advance('Review');
    expect(run.state.findings).toMatchObject([{ finding: { code: 'changed_on_hold', file: 'src/parse.js' } }]);
  });
});

describe('a request that the agent finds unclear', () => {
  test.each([
    ['make it better', true],
    ['fix everything', true],
    ["clean up the db, we don't need the old stuff", true],
    ['make parse quicker', false],
    ['Add a discount to the cart', false],
    ['what is this?', false],
    ['Carry on', false],
    ['continue where we left off', false],
  ])('%j is put to its judgement: %s', async (prompt, isPut) => {
    expect((await session().say(prompt)).context.join().includes('--unclear')).toBe(isPut);
  });

  test("holds edits for one question, in the user's language", async () => {
    const { say, edit, intent, harness, answer } = session();
    await say('把数据库里不要的东西清一清');
    expect(await intent({ unclear: 'risk' })).toMatchObject({ waiting: true });
    expect(await edit()).toBe('deny');
    expect((await harness.run()).packet('keelson.dev/outputLanguagePacket/v1').language).toBe('zh-CN');
    const [{ question }] = choicesOf(await harness.run());
    await answer(question.text ?? question, '3', ['preview', 'backup', 'outright']);
    expect([await edit(), (await intent({ unclear: 'risk' })).waiting]).toEqual(['pass', false]);
  });
});

describe('a request that names nothing in the project', () => {
  const files = { 'src/a.js': 'let a;\n', 'src/b.js': 'let b;\n', 'logs/may.txt': 'x\n' };
  const reads = [{ read: 'src/a.js' }, { read: 'src/b.js' }];
  const one = [{ edit: 'src/a.js' }];
  const two = [...one, { edit: 'src/b.js' }];
  const deletes = [{ shell: 'rm -r logs' }];

  test.each([
    ['tidy this', undefined, one],
    ['minify it', undefined, two],
    ['throw away the junk', undefined, [{ shell: 'gh pr view' }, ...deletes]],
    ['throw away the junk', 'risk', deletes],
    ['throw away the junk', undefined, [{ shell: 'git clean -fdX src' }]],
    ['clear the logs', undefined, deletes],
    ['throw away the junk', undefined, [{ edit: 'scratch.js' }, { shell: 'rm scratch.js' }]],
    ['strip the semicolons', undefined, two],
    ['inline the helper', undefined, [...one, { shell: 'rm src/b.js' }]],
    ['yes, fix it', undefined, two],
    ['carry on with the work', undefined, two],
  ])('%j is asked about %s (%#)', async (prompt, gap, steps) => {
    const decisions = await session({ files }).harness.play([{ prompt }, ...reads, ...steps]);
    const reasons = decisions.flatMap(({ reason }) => reason ?? []);
    expect(reasons).toEqual(gap ? [expect.stringContaining(`keelson intent --unclear ${gap}`)] : []);
  });

  test('a huge file is not read for its words, so the other gates still answer', async () => {
    const { harness, step } = session({ files });
    await harness.play([{ prompt: 'make it shine' }, ...reads, ...one]);
    truncateSync(join(harness.project.root, 'src/b.js'), 2 ** 30);
    expect((await step({ edit: 'src/b.js' })).outcome).not.toBe('pass');
    expect((await harness.run()).state.degraded).toEqual([]);
  });

  test('goes on once the user has answered', async () => {
    const { harness, intent, answer, step } = session({ files });
    await harness.play([{ prompt: 'throw away the junk' }, ...reads, ...deletes]);
    await intent({ unclear: 'risk' });
    const [{ question }] = choicesOf(await harness.run());
    await answer(question.text ?? question, '3', ['preview', 'backup', 'outright']);
    expect((await step(deletes[0])).outcome).toBe('pass');
  });
});

test('a forced run needs a plan, also for docs', async () => {
  const { say, step } = session();
  expect((await say('/meta-theory tidy the guide')).context.join()).toContain('keelson plan');
  expect((await step({ edit: 'docs/guide.md' })).reason).toContain('governed run');
});
