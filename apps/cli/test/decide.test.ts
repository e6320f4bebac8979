// A choice outside any agent session: in a terminal, and with none.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ENTRY, exampleRepo, FIXED_SPLIT, keelson } from '#rig/keelson.ts';
import { read, scratchFolder } from '#rig/scratch.ts';
import { entriesOf, SCHEMA, withChoicePlugin } from './host-choice.ts';

const hasPty = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

test.skipIf(process.platform === 'win32')('headless, `run` waits with status 3 until `keelson decide`', () => {
  const root = withChoicePlugin(exampleRepo());
  const worker = `cp "${scratchFolder({ 'split.js': FIXED_SPLIT })}/split.js" src/split.js`;
  const waiting = keelson(root, ['run', SCHEMA, '--exec', worker, '--json']);
  expect(waiting).toMatchObject({ status: 3, json: { verdict: null, blocks: [{ code: 'choice_pending' }] } });
  expect(keelson(root, ['run', '--resume']).status).toBe(3);
  expect(read(root, 'src/split.js')).not.toBe(FIXED_SPLIT);

  expect(keelson(root, ['decide', 'rename']).stdout).toContain(`keelson run --resume ${waiting.json.run}`);
  expect(keelson(root, ['run', '--resume', '--json']).json).toMatchObject({ verdict: 'verified' });
  expect(read(root, 'src/split.js')).toBe(FIXED_SPLIT);
});

test.skipIf(!hasPty)('in a terminal it is a prompt, which asks again after a wrong answer', () => {
  const plan = {
    outcome: SCHEMA,
    criteria: [{ text: 'It adds up' }],
    files: [{ path: 'src/split.js', why: 'the fix' }],
  };
  const root = withChoicePlugin(exampleRepo({ 'plan.json': JSON.stringify(plan) }));
  const command = `"${process.execPath}" "${ENTRY}" plan plan.json`;
  const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], {
    cwd: root,
    input: '9\n3\n',
    encoding: 'utf8',
  });
  expect(stdout.match(/Choose a number from 1 to 4/g)).toHaveLength(2);
  expect(status).toBe(0);
  expect(entriesOf(root, 'choice.answered')).toMatchObject([{ answer: { option: 'copy', via: 'terminal' } }]);
});
