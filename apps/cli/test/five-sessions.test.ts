// What the user says once, and what an agent finds out once, is there in every later session that needs it.
import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git } from '#rig/scratch.ts';

const FACT = 'staging listens on port 5433';
const CORRECTION = 'Error messages start with a capital letter.';
const LESSON = 'Rounding each share loses cents: hand the remainder out one by one.';
const RULE = 'Always use pnpm';
const ROUNDED =
  'export const split = (cents, people) => Array(people).fill(Math.round(cents / people / 10) * 10 + 1);\n';

const toldBy = (answer) => answer?.hookSpecificOutput?.additionalContext ?? '';

test('five sessions in one repository need nothing said twice', { timeout: 120_000 }, () => {
  const root = exampleRepo({ '.keelson/rules/tools/pnpm.md': `${RULE}\n` });
  const touch = (session, path) =>
    toldBy(
      session.send('PreToolUse', {
        tool_name: 'Read',
        tool_input: { file_path: `${root}/${path}` },
        tool_use_id: path,
      }),
    );

  const first = hookSession(root, 'first');
  expect(first.prompt(`Remember that ${FACT}.`).systemMessage).toContain(FACT);
  first.stop('Noted.');

  const second = hookSession(root, 'second');
  expect(toldBy(second.prompt('Make the shares add up'))).toContain(FACT);
  second.read('src/split.js');
  second.write('src/split.js', ROUNDED);
  expect(second.run(['finish']).stdout).toContain('add `--lesson');
  second.write('src/split.js', FIXED_SPLIT);
  expect(second.run(['finish', '--lesson', LESSON])).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining('--lesson'),
  });
  expect(second.stop().systemMessage).toContain(LESSON);
  git(root, 'commit', '-qam', 'Split evenly');

  const third = hookSession(root, 'third');
  third.prompt('Write down what the errors are');
  third.write('ERRORS.md', 'no people\n');
  third.stop();
  third.prompt('ugh, lower case again? that is not how it goes here');
  third.write('ERRORS.md', 'No people\n');
  expect(third.run(['finish']).stdout).toContain('If the user corrected you');
  expect(third.run(['finish', '--remember', CORRECTION]).stdout).not.toContain('If the user corrected you');
  expect(third.stop().systemMessage).toContain(CORRECTION);
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'List the errors');

  const fourth = hookSession(root, 'fourth');
  const opening = toldBy(fourth.prompt('Tidy things up a little'));
  expect([FACT, CORRECTION, RULE, LESSON].map((text) => opening.includes(text))).toEqual([true, true, true, false]);
  expect([touch(fourth, 'package.json'), touch(fourth, 'src/split.js')]).toEqual(['', expect.stringContaining(LESSON)]);

  keelson(root, ['forget', /\[(\w+)\] @always staging/.exec(opening)[1]]);
  const last = toldBy(hookSession(root, 'fifth').prompt('Add a dependency'));
  expect([FACT, CORRECTION, RULE].map((text) => last.includes(text))).toEqual([false, true, true]);
  expect(keelson(root, ['rules', 'stats', '--json']).json.dead).toEqual([]);
});

test('a scar holds the lesson and only the tests that failed, and a later change must pass them', {
  timeout: 120_000,
}, () => {
  const root = exampleRepo();
  const first = hookSession(root, 'first');
  first.prompt('Make the shares add up');
  first.read('src/split.js');
  for (const attempt of ['Math.ceil(cents / people)', 'Math.round(cents / people)']) {
    first.write('src/split.js', `export const split = (cents, people) => Array(people).fill(${attempt});\n`);
    expect(first.run(['finish']).status).toBe(1);
  }
  first.write('src/split.js', FIXED_SPLIT);
  expect(first.run(['finish', '--lesson', LESSON]).status).toBe(0);
  first.stop();
  git(root, 'commit', '-qam', 'Split evenly');

  const [scar] = keelson(root, ['scar', 'list', '--json']).json.scars;
  expect(scar).toMatchObject({
    preventionRule: LESSON,
    test: expect.stringMatching(/one spare cent.*split\.test\.js/),
  });
  expect(scar.test).not.toContain('an even bill');
  keelson(root, ['scar', 'approve', scar.id]);

  const second = hookSession(root, 'second');
  expect(toldBy(second.prompt('Shorten src/split.js')).split(LESSON)).toHaveLength(2);
  second.read('src/split.js');
  second.write('src/split.js', ROUNDED);
  expect(second.run(['finish']).stdout).toContain(`the test of the scar ${scar.id}`);
});

test('without the memory plugin, the agent hears that nothing was remembered', () => {
  const agent = hookSession(exampleRepo({ '.keelson/config.jsonc': '{ "preset": "minimal" }' }), 'forgetful');
  agent.prompt('Add notes.md');
  agent.write('notes.md', 'Notes\n');
  expect(agent.run(['finish', '--remember', CORRECTION]).stdout).toContain('Nothing was remembered');
});
