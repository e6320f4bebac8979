// What a session can still do about a run that has closed.
import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git, write } from '#rig/scratch.ts';

const checking = (check: string) => ({ '.keelson/config.jsonc': JSON.stringify({ checks: [check] }) });

function fixed(files = {}) {
  const root = exampleRepo(files);
  const agent = hookSession(root);
  agent.prompt('Fix split so that no cent is lost');
  agent.read('src/split.js');
  agent.write('src/split.js', FIXED_SPLIT);
  return { root, agent };
}

test('work whose check could not start is verified in a later turn, and the user is told', () => {
  const { root, agent } = fixed(checking('no-such-runner test'));
  const first = agent.run(['finish', '--json']).json;
  expect(first).toMatchObject({ verdict: 'unverified', summary: expect.stringContaining('$ no-such-runner test') });
  expect(first.stages).toContainEqual(expect.objectContaining({ name: 'Verification', status: 'skipped' }));
  expect(agent.stop().systemMessage).toContain('set "checks"');

  write(root, checking('node --test'));
  agent.prompt('I set the check. Verify that again.');
  expect(agent.run(['finish', '--json']).json).toMatchObject({ run: first.run, verdict: 'verified' });
  expect(agent.stop().systemMessage).toContain('Done and verified');

  agent.prompt('Verify once more.');
  expect(agent.run(['finish', '--json']).json.verdict).toBe('answered');
});

test.each([
  ['committed', (root) => git(root, 'commit', '-qam', 'Keep it')],
  ['rolled back', (root) => keelson(root, ['rollback'])],
])('unverified work that was %s is not taken up again', (_, settle) => {
  const { root, agent } = fixed(checking('no-such-runner test'));
  const { run } = agent.run(['finish', '--json']).json;
  agent.stop();
  settle(root);
  agent.prompt('What is left?');
  expect(agent.run(['finish', '--json']).json.verdict).toBe('answered');
  expect(keelson(root, ['status', run, '--json']).json.verdict).toBe('unverified');
});

test('status says that a run was rolled back, until that is undone', () => {
  const { root, agent } = fixed();
  agent.run(['finish']);
  keelson(root, ['rollback']);
  expect(keelson(root, ['status']).stdout).toContain('were rolled back');
  keelson(root, ['rollback', '--undo']);
  expect(keelson(root, ['status', '--json']).json.rolledBack).toBe(false);
});

test('`why` offers to waive what failed the finish, and not the stop that repeats it', () => {
  const { root, agent } = fixed();
  agent.write('src/split.js', 'export const split = () => [];\n');
  agent.run(['finish']);
  expect(agent.stop().decision).toBe('block');
  expect(keelson(root, ['why', '--json']).json.block).toMatchObject({
    code: 'unfinished',
    waive: 'keelson waive check_failed',
  });
});

test('criteria that no check covers are quoted, and left to the user to try', () => {
  const { agent } = fixed();
  const criteria = [{ text: 'It adds and rounds' }, { text: 'It reads well' }];
  agent.run(['plan'], JSON.stringify({ outcome: 'Fair', criteria, files: [{ path: 'src/split.js', why: 'Wrong' }] }));
  expect(agent.run(['finish']).stdout).toMatch(/"It adds and rounds" and "It reads well".* try the change yourself/);
});
