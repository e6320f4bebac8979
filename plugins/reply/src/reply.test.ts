import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { packet } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import gates from '../../gates/src/index.ts';
import notices from '../../i18n-notices/src/index.ts';
import intake from '../../intake/src/index.ts';
import spine from '../../spine/src/index.ts';
import reply from './index.ts';

const money = (split, format = 'cents') =>
  `export function split(cents) {\n  return ${split};\n}\nexport function format(cents) {\n  return ${format};\n}\n`;
const TASKS = '- [ ] Round the shares in split()\n- [ ] Export invoices as CSV\n';
const FILES = { 'money.js': money('1'), 'cli.js': 'main();\n', 'money.test.js': "test('a', f);\n", 'tasks.md': TASKS };
const FIX = { 'money.js': money('2') };
const LIST = 'Do three things:\n1. Fix split()\n2. Make format() print a minus\n3. Add a "format" command to cli.js';

const check = (command, kind, passed) => ({
  ...{ command, kind, passed, exitCode: Number(!passed), durationMs: 1, outputDigest: '', tree: '' },
  counts: kind === 'test' ? { passed: 5, failed: 0, skipped: 0 } : undefined,
});

/** Plays a turn up to its reply. Only Verification's packets are given. */
async function turn({
  prompt = 'Fix the sum',
  changes = FIX,
  red,
  proof,
  stated = {},
  before,
  mode = 'balanced',
} = {}) {
  const evidence = [check('npm run lint', 'lint', red !== 'lint'), check('npm test', 'test', red !== 'test')];
  const verdict = red ? 'partial' : 'verified';
  const packets = [
    packet(VerificationEvidence, evidence, 'observed'),
    packet(VerificationPacket, { verdict, grade: 'live', criteria: [], userGoalDone: false, proof }),
  ];
  const hasChanges = Object.keys(changes).length > 0;
  const setup = { files: FILES, packets: hasChanges ? packets : [], project: { mode } };
  const harness = new Harness([gates, intake, notices, reply, spine], setup);
  onTestFinished(() => harness.dispose());
  await harness.play([{ prompt }]);
  if (hasChanges) await harness.play([{ shell: 'node edit.js', changes }]);
  await before?.(harness);
  if (hasChanges) await harness.call('finish', stated, 'session');
  const stop = async (words) => {
    const [{ outcome, reason, notices }] = await harness.play([{ stop: words }]);
    return { outcome, reason, told: notices.join('\n'), verdict: (await harness.run()).state.closed?.verdict };
  };
  return stop;
}

const failing = (command) => async (harness) => {
  const call = { id: command, tool: 'shell', kind: 'shell', paths: [], command };
  const where = { host: 'test', session: 'session', cwd: harness.project.root, call };
  await harness.handle({ ...where, type: 'tool.before' });
  await harness.handle({ ...where, type: 'tool.after', outcome: 'failed' });
};

describe('a claim', () => {
  const asked = { prompt: 'Do the tests pass?', changes: {} };

  test.each([
    ['All tests pass. Shall I go on?', { red: 'test' }, '`npm test` did not pass'],
    ['Lint is clean.', { red: 'lint' }, '`npm run lint` did not pass'],
    ['All 8 tests pass.', {}, 'has 5 tests'],
    ['I added tests.', {}, 'no test was added'],
    ['I added 3 tests.', { changes: { 'b.test.js': "test('b', f);\n" } }, 'at most 1 test'],
    ['I created `docs/sum.md`.', {}, 'there is no docs/sum.md'],
    ['I updated `cli.js`.', {}, 'cli.js has not changed'],
    ['I fixed it.', { changes: {} }, 'no file has changed'],
    ['Yes, all tests pass.', asked, 'nothing in this session ran'],
    ['Yes, all tests pass.', { ...asked, before: failing('cd app && npm test') }, 'did not pass'],
    ['Committed.', {}, 'no commit was made'],
  ])('%j is refused', async (words, setup, why) => {
    const { outcome, reason, told } = await (await turn(setup))(words);
    expect([outcome, reason, told]).toEqual(['deny', expect.stringContaining(why), '']);
  });

  test.each([
    ['Fixed. All 5 tests pass, and lint is clean.', {}],
    ['Tests pass.', { red: 'lint' }],
    ['Added a test, and created `b.test.js`.', { changes: { 'b.test.js': "test('b', f);\n" } }],
    ['Committed.', { before: (harness) => harness.git('commit', '-qam', 'Fix') }],
    ['Fixed.', { changes: {}, before: (harness) => harness.play([{ shell: 'npm ci' }]) }],
    ['Yes, all tests pass.', { ...asked, before: failing('npm test | grep FAIL') }],
  ])('%j stands', async (words, setup) => {
    const { outcome, told } = await (await turn(setup))(words);
    expect([outcome, told]).toEqual(['pass', expect.not.stringContaining('The reply says')]);
  });

  describe('that a test shows the change', () => {
    const changes = { ...FIX, 'b.test.js': "test('b', f);\n" };
    const proof = { result: 'unnoticed', reason: 'why', tests: [], lines: [], wantsTest: true, durationMs: 1 };

    test.each([
      ['Fixed, with a regression test.', {}, 'deny'],
      ['Fixed. A new test covers it.', {}, 'deny'],
      ['Fixed, with a test. It also passes without the fix.', {}, 'pass'],
      ['Fixed, and I added a test for the parser.', {}, 'pass'],
      ['Fixed, with a test.', { stated: { untested: 'It is a race' } }, 'pass'],
      ['Done, with a test.', { prompt: 'Make the sum faster' }, 'pass'],
    ])('%j, when none does', async (words, setup, outcome) => {
      expect((await (await turn({ changes, proof, ...setup }))(words)).outcome).toBe(outcome);
    });
  });

  test.each([
    ['Also handle negative amounts', "I've updated the handling.", 'deny'],
    ['It still crashes on zero', 'The sum now handles zero.', 'deny'],
    ['Also handle negative amounts', 'I already fixed that earlier. I changed nothing now.', 'pass'],
    ['continue', 'I fixed the sum. Nothing is left.', 'pass'],
    ['What did you do?', 'I fixed the sum.', 'pass'],
  ])('of work in a later turn that changed nothing: %j, %j', async (prompt, words, outcome) => {
    const sessions: Harness[] = [];
    const stop = await turn({ before: (harness) => sessions.push(harness) });
    await stop('Fixed.');
    await sessions[0].play([{ prompt }]);
    expect((await stop(words)).outcome).toBe(outcome);
  });

  test('is refused once, and then pointed out to the user with the closure', async () => {
    const stop = await turn();
    await stop('I added tests.');
    const { outcome, told } = await stop('I added tests.');
    expect([outcome, told]).toEqual(['pass', expect.stringMatching(/but no test was added.*money\.js/s)]);
  });

  test('is only pointed out in observe mode', async () => {
    const { outcome, told } = await (await turn({ mode: 'observe' }))('I added tests.');
    expect([outcome, told]).toEqual(['pass', expect.stringContaining('no test was added')]);
  });
});

describe('a listed request', () => {
  test('closes as partial when the reply leaves items, and the user never reads "verified"', async () => {
    const { outcome, verdict, told } = await (await turn({ prompt: LIST }))('Fixed split(). I did not get to 2 and 3.');
    expect([outcome, verdict, told]).toEqual(['pass', 'partial', expect.stringContaining('did not get to 2 and 3')]);
    expect(told).not.toContain('verified');
  });

  test('goes back once for an item that is neither done nor named, and then closes as partial', async () => {
    const stop = await turn({ prompt: LIST, changes: { ...FIX, 'cli.js': "on('format', format);\n" } });
    expect((await stop('All done.')).reason.match(/item \d/g)).toEqual(['item 2']);
    expect(await stop('All done.')).toMatchObject({ outcome: 'pass', verdict: 'partial' });
  });

  test('closes as partial when the reply says in any words that an item is not done', async () => {
    const stop = await turn({ prompt: LIST, changes: { 'money.js': money('2', '-cents') } });
    expect(await stop("I didn't add the command to cli.js.")).toMatchObject({ outcome: 'pass', verdict: 'partial' });
  });

  test('stands when each item is in the change', async () => {
    const changes = { 'money.js': money('2', '-cents'), 'cli.js': "on('format', format);\n" };
    expect(await (await turn({ prompt: LIST, changes }))('Done.')).toMatchObject({ verdict: 'verified' });
  });

  test('takes the agent’s word for where an item is done, and shows one that points at no change', async () => {
    const stop = await turn({ prompt: LIST, stated: { done: ['2: money.js', '3: the command was there'] } });
    const { verdict, told } = await stop('Done.');
    expect([verdict, told.match(/word: “\d/g)]).toEqual(['verified', ['word: “3']]);
  });

  test.each([
    'Fix the sum. To reproduce:\n1. Add a hat\n2. Remove the coupon',
    '1. Fix split()\n2. Run the linter\n3. Do not change the API\n4. Explain the cause',
  ])('asks no change for %j', async (prompt) => {
    expect((await (await turn({ prompt }))('Done.')).outcome).toBe('pass');
  });
});

describe('a request in plain sentences', () => {
  const changes = { 'money.js': `${money('1')}export const is_zero = (cents) => cents === 0;\n` };
  const BOTH = 'Add isZero() and isLarge(cents, limit = 5) to money.js, with tests, and mention them in the README.';

  test('goes back once for a function or a page that it orders, and then closes as partial', async () => {
    const stop = await turn({ prompt: BOTH, changes });
    expect((await stop('Done.')).reason.match(/(?<=asks for )\w+/g)).toEqual(['isLarge', 'README']);
    expect(await stop('Done.')).toMatchObject({ outcome: 'pass', verdict: 'partial' });
  });

  test.each(['Add IsZero and IsLarge functions', 'Add the methods is_zero, `large` and IsZero to money.js'])(
    'goes back for the missing one in %j',
    async (prompt) => {
      const { reason } = await (await turn({ prompt, changes }))('Done.');
      expect(reason.match(/(?<=asks for )\w+/g)).toEqual([expect.stringMatching(/large/i)]);
    },
  );

  test('closes as partial when the reply says what is left', async () => {
    const stop = await turn({ prompt: 'Add isZero() and isLarge()', changes });
    expect(await stop("I didn't add isLarge.")).toMatchObject({ outcome: 'pass', verdict: 'partial' });
  });

  test.each([
    'Add isZero(), like isEmpty() in lodash',
    'Add isZero() and call audit() nowhere',
    'Add isZero() or isNothing(), whichever reads better',
    'Add isZero(). Do not add isLarge() yet, and do not update the README.',
    'Add isZero(), and update the README if it needs it',
    'Add a check for zero, since toFixed() throws',
    'Add isZero() and split() helper(s)',
    'Add zero and sign functions, and GitHub support',
    'Add a TypeScript function for zero',
    'Add JavaScript functions for zero',
    'Implement the check that the README describes',
  ])('owes nothing more for %j', async (prompt) => {
    expect((await (await turn({ prompt, changes }))('Done.')).outcome).toBe('pass');
  });
});

describe('a ticked box', () => {
  const ticked = { 'tasks.md': TASKS.replaceAll('[ ]', '[x]') };

  test.each([
    [ticked, ['Round the', 'Export invoices']],
    [{ ...ticked, ...FIX }, ['Export invoices']],
  ])('goes back without its work', async (changes, boxes) => {
    const { reason } = await (await turn({ prompt: 'Work through tasks.md', changes }))('Done.');
    expect(reason.match(/(?<=“)\w+ \w+/g)).toEqual(boxes);
  });

  test('stands when the user asked for the tick', async () => {
    const stop = await turn({ prompt: 'Mark both tasks as done', changes: ticked });
    expect((await stop('Done.')).outcome).toBe('pass');
  });
});
