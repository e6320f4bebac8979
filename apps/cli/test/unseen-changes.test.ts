// Changes that lie where a hook does not look, or whose record is gone, hold up the stop like any other.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchRepo, write } from '#rig/scratch.ts';

const BROKEN = 'export const split = () => [];\n';
const SOUND = { 'src/split.js': FIXED_SPLIT };

function edited(root: string, path: string, text: string) {
  const agent = hookSession(root);
  agent.prompt('Tidy it');
  agent.read(path);
  expect(agent.write(path, text).decision).toBe('pass');
  return agent;
}

describe("the user's `git clean -fdx`", () => {
  test.each([
    ['as the last thing in the turn', () => {}],
    ['before another call', (agent) => agent.read('package.json')],
  ])("%s lets no broken work through, and blames none of the user's", (_, next) => {
    const root = exampleRepo({ ...SOUND, 'mine.js': '' });
    write(root, { 'mine.js': 'unfinished(' });
    const agent = edited(root, 'src/split.js', BROKEN);
    git(root, 'clean', '-fdxq');
    next(agent);
    const stop = agent.stop();
    expect(stop).toMatchObject({ decision: 'block', reason: expect.stringContaining('src/split.js') });
    expect(stop.reason).not.toContain('mine.js');
    expect(stop.systemMessage).toContain('cannot be rolled back');
    expect(agent.run(['finish', '--json']).json.verdict).toBe('failed');
  });

  test('does not hide work that the agent has committed', () => {
    const root = exampleRepo(SOUND);
    const agent = edited(root, 'src/split.js', BROKEN);
    agent.shell('git commit -qam Tidy', () => git(root, 'commit', '-qam', 'Tidy'));
    git(root, 'clean', '-fdxq');
    expect(agent.stop().decision).toBe('block');
  });

  test('holds up no question, also after verified work', () => {
    const root = exampleRepo();
    const agent = edited(root, 'src/split.js', FIXED_SPLIT);
    expect(agent.run(['finish']).status).toBe(0);
    agent.stop();
    agent.prompt('What does split do?');
    git(root, 'clean', '-fdxq');
    expect(agent.stop('It shares out cents.')).toBeUndefined();
  });
});

describe('a repository inside the project that is no submodule', () => {
  const LIB = { 'lib.cjs': 'exports.one = 1;\n' };
  const USES = {
    'test/lib.test.js': "import { one } from '../lib/lib.cjs';\nif (one !== 1) throw new Error('not one');\n",
  };

  function withNested(isCommitted = false) {
    const root = exampleRepo({ ...SOUND, ...USES });
    git(root, 'clone', '-q', scratchRepo(LIB), 'lib');
    if (isCommitted) for (const step of ['add lib', 'commit -qm Embed']) git(root, ...step.split(' '));
    return root;
  }

  test.each([
    ['untracked', false],
    ['committed with no .gitmodules', true],
  ])('%s: an edit is verified, and rolled back', (_, isCommitted) => {
    const root = withNested(isCommitted);
    const agent = edited(root, 'lib/lib.cjs', 'exports.one = 2;\n');
    expect(agent.stop().decision).toBe('block');
    expect(agent.run(['finish', '--json']).json).toMatchObject({
      verdict: 'failed',
      summary: expect.stringContaining('not one'),
    });
    expect(keelson(root, ['rollback']).status).toBe(0);
    expect(read(root, 'lib/lib.cjs')).toBe(LIB['lib.cjs']);
  });

  test('a test that is skipped there is found, and code that no test runs is not proven', () => {
    const root = withNested();
    const tested =
      "const test = require('node:test');\ntest('one', () => require('node:assert').ok(require('./lib.cjs').one));\n";
    write(root, { 'lib/one.test.cjs': tested });
    const agent = edited(root, 'lib/one.test.cjs', tested.replace("test('one'", "test.skip('one'"));
    expect(agent.run(['finish']).stdout).toMatch(/lib\/one.test.cjs.*skip/s);
    agent.write('lib/one.test.cjs', tested);
    agent.read('lib/lib.cjs');
    agent.write('lib/lib.cjs', `${LIB['lib.cjs']}exports.twice = (number) => {\n  return number * 2;\n};\n`);
    const { verdict, summary } = agent.run(['finish', '--json']).json;
    expect([verdict, summary]).toEqual([
      expect.not.stringMatching(/^verified/),
      expect.stringContaining('lib/lib.cjs'),
    ]);
  });

  test('one that the agent clones to read needs no plan, and leaves nothing to verify once it is gone', () => {
    const [root, other] = [exampleRepo(SOUND), scratchRepo({ 'a.js': '', 'b.js': '', 'c.js': '', 'd.js': '' })];
    const agent = hookSession(root);
    agent.prompt('How does the other project do what src/split.js does?');
    const { after } = agent.shell(`git clone ${other} ref`, () => git(root, 'clone', '-q', other, 'ref'));
    expect(JSON.stringify(after)).not.toContain('needs a plan');
    expect(agent.shell('rm -rf ref').decision).toBe('ask');
    rmSync(join(root, 'ref'), { recursive: true });
    expect(agent.stop('In the same way.')?.decision).toBeUndefined();
  });

  test("a script's edit is seen though it is committed there, and the user's own holds up nothing", () => {
    const root = withNested();
    const [agent, lib] = [hookSession(root), join(root, 'lib')];
    write(lib, { 'mine.js': '' });
    agent.prompt('What does it print?');
    agent.shell('acme print');
    expect(agent.stop('One.')?.decision).toBeUndefined();
    agent.prompt('Update it');
    agent.shell('acme update', () => {
      write(lib, { 'lib.cjs': 'exports.one = 2;\n' });
      git(lib, 'commit', '-qam', 'Two');
    });
    expect(agent.stop().decision).toBe('block');
    expect(agent.run(['finish', '--json']).json.verdict).toBe('failed');
  });
});

describe('EnterWorktree', () => {
  /** The session goes on in the new worktree, and the host still names the folder where it began. */
  function entered() {
    const root = exampleRepo(SOUND);
    const worktree = join(root, '.claude/worktrees/topic');
    const [outside, inside] = [root, worktree].map((cwd) => hookSession(cwd, 'one', { CLAUDE_PROJECT_DIR: root }));
    const call = { tool_name: 'EnterWorktree', tool_input: { name: 'topic' }, tool_use_id: 'enter' };
    outside.prompt('Tidy it in a worktree');
    outside.send('PreToolUse', call);
    git(root, 'worktree', 'add', '-q', '-b', 'topic', worktree);
    inside.send('PostToolUse', call);
    inside.read('src/split.js');
    inside.write('src/split.js', BROKEN);
    const leave = () => {
      const exit = { tool_name: 'ExitWorktree', tool_input: { action: 'keep' }, tool_use_id: 'exit' };
      inside.send('PreToolUse', exit);
      outside.send('PostToolUse', exit);
    };
    return { root, worktree, outside, inside, leave };
  }

  test('work in the worktree is verified there', () => {
    const { inside } = entered();
    expect(inside.stop().decision).toBe('block');
    expect(inside.run(['finish', '--json']).json.verdict).toBe('failed');
  });

  test.each([
    ['merged', (root) => git(root, 'merge', '-q', 'topic')],
    ['copied', (root) => write(root, { 'src/split.js': BROKEN })],
  ])('work that is %s back from inside it is verified in the project', (_, bringBack) => {
    const { root, worktree, outside, inside, leave } = entered();
    inside.shell('acme deliver', () => {
      git(worktree, 'commit', '-qam', 'Tidy');
      bringBack(root);
    });
    leave();
    expect(outside.stop()).toMatchObject({ decision: 'block', reason: expect.stringContaining('src/split.js') });
    expect(outside.run(['finish', '--json']).json.verdict).toBe('failed');
  });

  test('a worktree that is only left behind is no change to the project', () => {
    const { outside, leave } = entered();
    leave();
    expect(outside.stop('It is in the worktree.')?.decision).toBeUndefined();
  });
});
