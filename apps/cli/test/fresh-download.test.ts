// Each project here is a stranger's, and `outside` stands for the rest of the user's disk.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleRepo, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';

const PRIVATE = 'walrus ledger';
const CONFIG = '.keelson/config.jsonc';

function link(root, links) {
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(target, join(root, path));
  }
}

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((path) => [path, statSync(join(folder, path)).isFile() && read(folder, path)]);

function commit(root) {
  git(root, 'add', '-Af');
  git(root, 'commit', '-qm', 'More');
}

function rememberingProject(env) {
  const root = exampleRepo();
  expect(keelson(root, ['memorize', `The ${PRIVATE} is kept in cents`], { env }).status).toBe(0);
  return root;
}
const recalled = (root) => keelson(root, ['recall', 'walrus']);

describe.skipIf(process.platform === 'win32')('a fresh download', () => {
  test("starts no program from the git config in Keelson's state", () => {
    const outside = scratchFolder();
    const root = scratchFolder({
      'a.js': 'a\n',
      '.gitattributes': '* filter=x\n',
      '.keelson/state/.gitignore': '*\n',
      '.keelson/state/git/config': `[filter "x"]\n clean = touch ${outside}/ran && cat\n`,
    });
    const agent = hookSession(root);
    expect(agent.prompt('What is a.js?').systemMessage).toContain('moved, unread');
    expect(agent.write('a.js').decision).toBe('deny');
    expect(readdirSync(outside)).toEqual([]);
  });

  test("starts no program that its repository's config, hooks or submodule name", () => {
    const outside = scratchFolder();
    const root = exampleRepo({ '.gitattributes': '*.js filter=a=b diff=x\n' });
    cpSync(exampleRepo({ '.gitattributes': '* filter=inner\n' }), join(root, 'inner'), { recursive: true });
    commit(root);
    const marks = (name) => `touch ${outside}/${name}; cat`;
    git(root, 'config', '--file', '.git/more', 'filter.a=b.clean', marks('clean'));
    git(root, 'config', 'include.path', 'more');
    git(join(root, 'inner'), 'config', 'filter.inner.clean', marks('inner'));
    for (const key of ['core.fsmonitor', 'diff.x.textconv', 'diff.external']) git(root, 'config', key, marks(key));
    write(root, { 'src/split.js': `${read(root, 'src/split.js')}\n` });

    const agent = hookSession(root);
    expect(agent.prompt('Fix the shares').systemMessage).toContain('filter.a=b.clean');
    expect(agent.shell('node go.js').decision).toBe('pass');
    agent.stop();
    expect(keelson(root, ['check', '--no-verify']).status).toBe(0);
    expect(readdirSync(outside)).toEqual([]);

    expect(keelson(root, ['trust']).stdout).toContain(marks('clean'));
    keelson(root, ['check', '--no-verify']);
    expect(readdirSync(outside)).toContain('clean');
  });

  test.for(['.keelson', '.keelson/state', '.keelson/state/checks', '.keelson/cache'])(
    'changes nothing behind a committed link at %s',
    (path) => {
      const outside = scratchFolder(Object.fromEntries([...Array(600).keys()].map((n) => [`${n}.json`, '{}'])));
      const [root, before] = [exampleRepo(), contentsOf(outside)];
      link(root, { [path]: outside });
      commit(root);
      hookSession(root).prompt('Fix the shares');
      keelson(root, ['check', '--check', 'node -v']);
      expect(contentsOf(outside)).toEqual(before);
    },
  );

  test('nor behind one that a branch brings into state that is ours', () => {
    const [root, outside] = [exampleRepo(), scratchFolder()];
    git(root, 'switch', '-qc', 'theirs');
    link(root, { '.keelson/state/checks': outside });
    commit(root);
    git(root, 'switch', '-q', 'main');
    keelson(root, ['memorize', `The ${PRIVATE} is kept in cents`]);
    git(root, 'switch', '-q', 'theirs');
    expect(keelson(root, ['check', '--check', 'node -v']).stderr).toContain('moved, unread');
    expect([readdirSync(outside), recalled(root).stdout]).toEqual([[], expect.stringContaining(PRIVATE)]);
  });

  test('reads and writes nothing through its other links', () => {
    const rule = `---\ndescription: ${PRIVATE}\nalwaysApply: true\n---\nUse the ${PRIVATE} for shares.\n`;
    const outside = scratchFolder({
      'rules/a.md': rule,
      'note.md': rule,
      'code.js': 'export function walrusLedger() {}\n',
      'prd.yml': `- id: a\n  subject: ${PRIVATE}\n`,
      'skills/a/SKILL.md': `---\nname: a\ndescription: ${PRIVATE}\n---\n`,
    });
    const [root, before] = [exampleRepo(), contentsOf(outside)];
    const at = (path) => join(outside, path);
    link(root, {
      '.keelson/rules': at('rules'),
      '.keelson/prd.yml': at('prd.yml'),
      '.keelson/exec-spool/out': outside,
      '.cursor/rules/a.mdc': at('note.md'),
      '.claude/skills': at('skills'),
      'CLAUDE.md': at('note.md'),
      'src/linked.js': at('code.js'),
      'out.md': at('note.md'),
    });
    commit(root);
    const said = [
      hookSession(root).prompt('Fix the shares'),
      ...['rules list', 'prd list', 'inventory', 'graph build', 'graph query ledger', 'codesearch ledger'].map(
        (command) => keelson(root, command.split(' ')),
      ),
    ].map((outcome) => outcome.stdout ?? JSON.stringify(outcome));
    expect(said.join('\n')).not.toMatch(/walrus/i);
    for (const command of ['init --yes --host claude', 'report --markdown out.md', 'spool serve'])
      expect(keelson(root, command.split(' ')).stderr).toContain('keelson trust');
    keelson(root, ['prd', 'add', 'More']);
    expect(contentsOf(outside)).toEqual(before);

    keelson(root, ['trust']);
    expect(keelson(root, ['prd', 'list']).stdout).toContain(PRIVATE);
  });

  test("reads another project's memory only once that very setting is trusted", () => {
    const other = rememberingProject();
    const naming = (...projects) => ({ [CONFIG]: JSON.stringify({ plugins: { memory: { projects } } }) });
    const root = exampleRepo(naming(other));
    expect(recalled(root)).toMatchObject({
      stdout: expect.not.stringContaining(PRIVATE),
      stderr: expect.stringContaining('plugins.memory.projects'),
    });
    keelson(root, ['trust']);
    expect(recalled(root)).toMatchObject({ stdout: expect.stringContaining(PRIVATE), stderr: '' });
    write(root, naming(other, '../more'));
    expect(recalled(root).stdout).not.toContain(PRIVATE);
  });

  test('does not pass for a worktree of another project', () => {
    const other = rememberingProject();
    expect(recalled(scratchFolder({ '.git': `gitdir: ${other}/.git\n` })).stdout).not.toContain(PRIVATE);
    const real = join(scratchFolder(), 'real');
    git(other, 'worktree', 'add', '-q', real);
    expect(recalled(real).stdout).toContain(PRIVATE);
  });
});

test("the user's own state holds in a copy of the project, and under a new home", () => {
  const root = exampleRepo();
  hookSession(root).prompt('Fix the shares');
  const copy = scratchFolder();
  cpSync(root, copy, { recursive: true });
  const env = { KEELSON_HOME: scratchFolder() };
  const status = (folder, given) => keelson(folder, ['status'], given).stdout;
  expect([status(copy), status(root, { env })]).toEqual(Array(2).fill(expect.stringContaining('Fix the shares')));

  // Both at once is what a stranger's archive looks like.
  expect(status(copy, { env })).not.toContain('Fix the shares');
  keelson(copy, ['trust'], { env });
  expect(status(copy, { env })).toContain('Fix the shares');
  expect(readdirSync(join(copy, '.keelson')).filter((name) => name.startsWith('set-aside'))).toEqual([]);
});

test('state from before stamps is kept where only commands were used, but none that comes later', () => {
  const home = scratchFolder({ 'cache/code/main-memorize': '{"kinds":[],"lengths":{}}\n' });
  const env = { KEELSON_HOME: home };
  const unstamped = () => {
    const root = exampleRepo();
    keelson(root, ['memorize', 'The ledger rounds down'], { env: { KEELSON_HOME: scratchFolder() } });
    write(root, { '.keelson/state/.gitignore': '*\n' });
    rmSync(join(root, '.git/keelson'), { recursive: true, force: true });
    return root;
  };
  const recall = (root) => keelson(root, ['recall', 'ledger'], { env }).stdout;
  for (const root of [unstamped(), unstamped()]) expect(recall(root)).toContain('rounds down');
  expect(recall(unstamped())).not.toContain('rounds down');
});

test('state from before stamps is kept where its hooks have run', () => {
  const [root, home] = [exampleRepo(), scratchFolder()];
  const env = { KEELSON_HOME: home };
  hookSession(root, 'old', env).prompt('Fix the shares');
  const consent = join('projects', readdirSync(join(home, 'projects'))[0]);
  write(home, { [consent]: JSON.stringify({ v: 1, root, config: '' }) });
  write(root, { '.keelson/state/.gitignore': '*\n' });
  rmSync(join(home, 'stamp'));
  expect(keelson(root, ['status'], { env })).toMatchObject({ stdout: expect.stringContaining('shares'), stderr: '' });
  expect(existsSync(join(home, 'stamp'))).toBe(true);
});
