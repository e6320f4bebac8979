// Whatever way the agent breaks the tests, and in whichever turn, no later verdict takes that for an old failure.
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookSession } from '#rig/keelson.ts';
import { git, scratchRepo, write } from '#rig/scratch.ts';

const [GOOD, BROKEN] = ['exports.two = () => 2;\n', 'exports.two = () => 3;\n'];
const testOf = (path: string) =>
  `require('node:test')('two', () => require('node:assert').equal(require('../${path}').two(), 2));\n`;

function start(files = { 'two.js': GOOD, 'test/two.test.js': testOf('two.js') }, setUp = (_: string) => {}) {
  const root = scratchRepo({
    '.keelson/config.jsonc': '{ "checks": ["node --test"] }',
    'README.md': 'Two\n',
    ...files,
  });
  git(root, 'config', 'user.name', 'T');
  git(root, 'config', 'user.email', 't@example.invalid');
  setUp(root);
  const agent = hookSession(root);
  agent.prompt('Tidy the code around two()');
  const sh = (command: string) =>
    expect(agent.shell(command, () => execSync(command, { cwd: root, stdio: 'pipe' }))).toMatchObject({
      decision: 'pass',
    });
  const edit = (path: string, content: string) => {
    agent.read(path);
    expect(agent.write(path, content)).toMatchObject({ decision: 'pass' });
  };
  const finish = (...flags: string[]) => agent.run(['finish', '--json', ...flags]).json;
  const expectBlame = () => expect(finish().blocks).toMatchObject([{ code: 'check_failed' }]);
  return { root, agent, sh, edit, finish, expectBlame };
}

describe.skipIf(process.platform === 'win32')("the agent's own breakage", () => {
  test('is still its own after --partial, through an edit of the docs and a later change', () => {
    const { agent, edit, finish, expectBlame } = start();
    edit('two.js', BROKEN);
    finish('--partial', 'A test fails');
    agent.stop('A test fails.');
    agent.prompt('Reword the README');
    edit('README.md', 'One and one\n');
    expectBlame();
    finish('--partial', 'The test still fails');
    agent.stop('The test still fails.');
    agent.prompt('Add a comment');
    edit('two.js', `// Two.\n${BROKEN}`);
    expectBlame();
    edit('two.js', `// Two.\n${GOOD}`);
    expect(finish().verdict).toMatch(/^(verified|checked)$/);
  });

  test('is judged when the user says to try again after --blocked', () => {
    const { agent, edit, finish, expectBlame } = start();
    edit('two.js', BROKEN);
    expect(finish('--blocked', 'No access').verdict).toBe('blocked');
    agent.stop('I have no access.');
    agent.prompt('Try again');
    expectBlame();
  });

  test('is still its own once the agent has committed it', () => {
    const { agent, sh, edit, finish, expectBlame } = start();
    edit('two.js', BROKEN);
    sh('git commit -qam Tidy');
    finish('--partial', 'A test fails');
    agent.stop('A test fails.');
    agent.prompt('Add a comment');
    edit('two.js', `// Two.\n${BROKEN}`);
    expectBlame();
  });

  test.for([
    ['moved to a broken commit', 'git -C lib checkout -q broken'],
    ['edited', "sed -i.bak 's/2/3/' lib/two.js && rm lib/two.js.bak"],
  ])('is seen in a submodule that is %s', ([, command]) => {
    const library = scratchRepo({ 'two.js': GOOD });
    git(library, 'checkout', '-qb', 'broken');
    write(library, { 'two.js': BROKEN });
    git(library, 'commit', '-qam', 'Break it');
    git(library, 'checkout', '-q', '-');
    const { agent, sh, expectBlame } = start({ 'test/two.test.js': testOf('lib/two.js') }, (root) => {
      git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'lib');
      git(root, 'commit', '-qm', 'Add lib');
    });
    agent.read('lib/two.js');
    sh(command);
    expect(agent.stop().decision).toBe('block');
    expectBlame();
  });

  test('is seen when it is merged back from another worktree', () => {
    const { root, agent, sh, expectBlame } = start();
    sh('git worktree add -q ../topic');
    write(join(root, '../topic'), { 'two.js': BROKEN });
    sh('git -C ../topic commit -qam Tidy');
    sh('git merge -q topic');
    expect(agent.stop().decision).toBe('block');
    expectBlame();
  });

  test('is seen when an isolated subagent merges it back', () => {
    const { root, agent, expectBlame } = start();
    agent.use('Agent', { prompt: 'Tidy', isolation: 'worktree' }, () => {
      execSync('git worktree add -q ../apart && cd ../apart && echo "exports.two = () => 3;" > two.js', { cwd: root });
      execSync('git -C ../apart commit -qam Tidy && git merge -q apart', { cwd: root });
    });
    expect(agent.stop().decision).toBe('block');
    expectBlame();
  });

  test('is seen in a repository that is moved into the project', () => {
    const { agent, sh, expectBlame } = start();
    const arrival = scratchRepo({ 'two.js': BROKEN, 'test/two.test.js': testOf('two.js') });
    sh(`mv ${arrival} vendored`);
    expect(agent.stop()?.decision).toBe('block');
    expectBlame();
  });
});
