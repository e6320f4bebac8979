import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { checkOut } from './check-out.ts';
import { copyOf, readOutput, runCommand, Workspace } from './index.ts';

const FILES = { 'a.js': 'a\n'.repeat(20), 'b [1].js': 'b\n', '文.js': 'c\n', '.gitignore': 'node_modules/\n.env\n' };

test.for([
  ['a repository', scratchRepo],
  ['a folder without git', scratchFolder],
])('in %s, the tree hash follows the files that are not ignored', ([, make]) => {
  const workspace = new Workspace(make(FILES));
  const { root } = workspace;
  const before = workspace.snapshot();
  write(root, { '.env': 'x' });
  expect(workspace.snapshot()).toBe(before);
  renameSync(join(root, 'a.js'), join(root, 'moved.js'));
  rmSync(join(root, 'b [1].js'));
  write(root, { '文.js': 'd\n', 'new.js': 'new\n' });
  const changes = workspace.changes(before, workspace.snapshot());
  expect(changes.map(({ path, status }) => `${status} ${path}`)).toEqual([
    'deleted b [1].js',
    'renamed moved.js',
    'added new.js',
    'modified 文.js',
  ]);
  expect([workspace.text(changes[3].before), workspace.text(changes[3].after)]).toEqual(['c\n', 'd\n']);
});

test("hashing writes nothing in the project's .git, and leaves git status as it was", () => {
  const root = scratchRepo(FILES);
  write(root, { 'new.js': 'new\n' });
  const listing = () => [readdirSync(join(root, '.git'), { recursive: true }), read(root, '.git/index')];
  const before = listing();
  new Workspace(root).snapshot();
  expect(listing()).toEqual(before);
  expect(git(root, 'status', '--porcelain')).toBe('?? new.js');
});

test("a copy has the user's present work and dependencies, and its workspace packages are its own", () => {
  const root = scratchRepo({ ...FILES, 'packages/own/index.js': 'own' });
  write(root, { 'a.js': 'mine', '.env': 'KEY', 'node_modules/dep/index.js': 'dep' });
  mkdirSync(join(root, 'node_modules/@us'));
  symlinkSync(join(root, 'packages/own'), join(root, 'node_modules/@us/own'), 'junction');
  const original = new Workspace(root);
  const { workspace: copy, remove } = copyOf(original);
  expect(['a.js', '.env', 'node_modules/dep/index.js'].map((path) => read(copy.root, path))).toEqual([
    'mine',
    'KEY',
    'dep',
  ]);
  expect(realpathSync(join(copy.root, 'node_modules/@us/own'))).toBe(join(copy.root, 'packages/own'));
  expect([copy.snapshot(), git(copy.root, 'status', '--porcelain')]).toEqual([original.snapshot(), '']);
  remove();
  expect([existsSync(copy.root), read(root, 'node_modules/dep/index.js')]).toEqual([false, 'dep']);
});

test('a copy can hold an earlier tree', () => {
  const original = new Workspace(scratchRepo(FILES));
  write(original.root, { '文.js': 'later\n', 'new.js': '' });
  const { workspace: copy, remove } = copyOf(original, original.treeOf('HEAD'));
  onTestFinished(remove);
  expect([read(copy.root, '文.js'), existsSync(join(copy.root, 'new.js'))]).toEqual(['c\n', false]);
});

test('a command gets its input, and one that runs too long is ended with its output kept', async () => {
  const root = scratchFolder({
    'go.cjs': "console.log(require('fs').readFileSync(0, 'utf8')); setInterval(() => {}, 1000);",
  });
  const outputFile = join(root, 'out');
  const ended = await runCommand(new Workspace(root), {
    command: 'node go.cjs',
    input: 'hello',
    outputFile,
    timeoutMs: 2_000,
  });
  expect([ended.timedOut, ended.exitCode === 0, readOutput(outputFile, 100)]).toEqual([true, false, 'hello\n']);
});

const changedBy = (workspace, change) => {
  const before = workspace.snapshot();
  change();
  return workspace.changes(before, workspace.snapshot()).map(({ path }) => path);
};
const storedBytes = ({ objects }) =>
  readdirSync(objects, { recursive: true }).reduce((sum, name) => sum + statSync(join(objects, name)).size, 0);
const posix = process.platform !== 'win32';

function withSubmodule() {
  const library = scratchRepo({ 'lib.js': 'old\n' });
  const root = scratchRepo(FILES);
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'lib');
  git(root, 'commit', '-qm', 'Add the library');
  return new Workspace(root);
}

function copied(original, tree?) {
  const { workspace, remove } = copyOf(original, tree);
  onTestFinished(remove);
  return workspace;
}

test.for(['--assume-unchanged', '--skip-worktree'])('a file marked %s is seen all the same', (flag) => {
  const workspace = new Workspace(scratchRepo(FILES));
  git(workspace.root, 'update-index', flag, 'a.js');
  expect(changedBy(workspace, () => write(workspace.root, { 'a.js': 'x' }))).toEqual(['a.js']);
  expect(read(copied(workspace).root, 'a.js')).toBe('x');
});

test('a file that a sparse checkout leaves out is not deleted', () => {
  const workspace = new Workspace(scratchRepo(FILES));
  git(workspace.root, 'update-index', '--skip-worktree', 'a.js');
  expect(changedBy(workspace, () => rmSync(join(workspace.root, 'a.js')))).toEqual([]);
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 is seen, copied and reverted', () => {
  const workspace = new Workspace(scratchRepo(FILES));
  const named = (root) => Buffer.from(`${root}/caf\xe9.js`, 'latin1');
  const before = workspace.snapshot();
  const paths = changedBy(workspace, () => writeFileSync(named(workspace.root), 'x'));
  expect([paths.length, existsSync(named(copied(workspace).root))]).toEqual([1, true]);
  write(workspace.root, { 'a.js': 'x' });
  expect(workspace.changes(before, workspace.revert(workspace.snapshot(), before, new Set(paths)))).toHaveLength(1);
});

test.for([
  ['a repository', scratchRepo],
  ['a folder without git', scratchFolder],
])('in %s, a large file is seen to change and is never stored, and a copy has all of it', ([, make]) => {
  const workspace = new Workspace(make(FILES));
  const fill = () => write(workspace.root, { 'dev.sqlite': randomBytes(5 * 2 ** 20) });
  expect(changedBy(workspace, fill)).toEqual(['dev.sqlite']);
  const earlier = workspace.snapshot();
  expect([changedBy(workspace, fill), changedBy(workspace, () => {})]).toEqual([['dev.sqlite'], []]);
  const copy = copied(workspace, earlier);
  expect([statSync(join(copy.root, 'dev.sqlite')).size, copy.snapshot()]).toEqual([5 * 2 ** 20, earlier]);
  expect(git(copy.root, 'status', '--porcelain')).toBe('');
  expect(storedBytes(workspace)).toBeLessThan(200_000);
  expect(changedBy(copy, () => write(copy.root, { 'dev.sqlite': 'a worker wrote this' }))).toEqual(['dev.sqlite']);
});

test.runIf(posix)('the state is private, and holds no copy of a private secret', () => {
  const workspace = new Workspace(scratchRepo({ 'a.js': 'a' }));
  writeFileSync(join(workspace.root, '.env'), 'KEY=1', { mode: 0o600 });
  write(workspace.root, { 'a.js': 'b' });
  expect(workspace.text(`${workspace.snapshot()}:.env`)).toBeUndefined();
  const stored = readdirSync(workspace.objects, { recursive: true }).map((name) => join(workspace.objects, name));
  expect([join(workspace.root, '.keelson/state'), ...stored].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('a file that changes at every call cannot fill the store, and one that is stored does not seem to change', () => {
  const workspace = new Workspace(scratchRepo({ 'a.txt': '' }));
  write(workspace.root, { 'still.bin': randomBytes(2 ** 20) });
  const first = workspace.snapshot();
  writeFileSync(join(workspace.objects, 'earlier'), '');
  truncateSync(join(workspace.objects, 'earlier'), 2 ** 26);
  write(workspace.root, { 'dev.sqlite': randomBytes(2 ** 20), 'a.txt': 'source' });
  const changes = workspace.changes(first, workspace.snapshot());
  const sizes = changes.map(({ path, after }) => [path, workspace.git(['cat-file', 'blob', after]).length < 100]);
  expect(sizes).toEqual([
    ['a.txt', true],
    ['dev.sqlite', true],
  ]);
  expect(workspace.text(changes[0].after)).toBe('source');
});

test('the home folder is refused, and so is a folder that holds it', () => {
  const root = scratchFolder({ 'me/.ssh/id': 'key' });
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, join(root, 'me'));
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const folder of [root, join(root, 'me')]) {
    expect(() => new Workspace(folder).snapshot()).toThrow('home folder');
    expect(existsSync(join(folder, '.keelson'))).toBe(false);
  }
});

test("a submodule's edits and commits are seen, and a copy holds it as the tree has it", () => {
  const workspace = withSubmodule();
  const [before, lib] = [workspace.snapshot(), join(workspace.root, 'lib')];
  expect(before).toBe(workspace.treeOf('HEAD'));
  expect(changedBy(workspace, () => write(lib, { 'lib.js': 'edited\n', 'more.js': '' }))).toEqual(['lib']);
  const edited = workspace.snapshot();
  const inside = workspace.changes(workspace.flattened(before), workspace.flattened(edited));
  expect(inside.map(({ path }) => path)).toEqual(['lib/lib.js', 'lib/more.js']);
  write(lib, { 'lib.js': 'committed\n' });
  git(lib, 'commit', '-qam', 'Break it');
  for (const [tree, text] of [
    [before, 'old\n'],
    [edited, 'edited\n'],
    [workspace.snapshot(), 'committed\n'],
  ]) {
    const copy = copied(workspace, tree);
    expect([read(copy.root, 'lib/lib.js'), copy.snapshot(), git(copy.root, 'status', '-s')]).toEqual([text, tree, '']);
  }
  expect(read(lib, 'lib.js')).toBe('committed\n');
});

test.each([
  ['a repository', scratchRepo],
  ['a plain folder', scratchFolder],
])('in %s, any other repository counts as a submodule, while it is there', (_, make) => {
  const workspace = new Workspace(make({ 'a.js': '' }));
  const { root } = workspace;
  const without = workspace.snapshot();
  git(root, 'clone', '-q', scratchRepo({ 'lib.js': 'old\n' }), 'lib');
  git(root, 'init', '-q', 'lib/unborn');
  git(root, 'init', '-q', '--object-format=sha256', 'other-hashes');
  git(root, 'init', '-q', 'damaged');
  write(root, { 'damaged/.git/index': 'garbage', 'other-hashes/a.js': '' });
  const before = workspace.snapshot();
  write(root, { 'lib/lib.js': 'new\n', 'lib/unborn/b.js': '' });
  const after = workspace.snapshot();
  const paths = (to) => new Workspace(root).fileChanges(before, to).map(({ path }) => path);
  expect(paths(after)).toEqual(['lib/lib.js', 'lib/unborn/b.js']);
  const copy = copied(workspace, before);
  expect([read(copy.root, 'lib/lib.js'), copy.snapshot()]).toEqual(['old\n', before]);
  expect(existsSync(join(copied(workspace, without).root, 'lib'))).toBe(false);
  rmSync(join(root, 'lib'), { recursive: true });
  expect(workspace.changes(after, workspace.snapshot())).toEqual([{ path: 'lib', status: 'deleted' }]);
});

test("what a check writes in a copy's dependencies reaches neither the user's nor the next copy's", () => {
  const root = scratchRepo({ ...FILES, '.gitignore': 'node_modules/\n.venv/\ndist/\n' });
  const site = '.venv/lib/python3.11/site-packages';
  const installed = { 'node_modules/dep/index.js': 'dep', [`${site}/dep/a.py`]: 'dep', 'dist/a.js': 'dep' };
  write(root, { ...installed, [`${site}/own.pth`]: `${root}/src` });
  const original = new Workspace(root);
  const first = copied(original);
  expect(read(first.root, `${site}/own.pth`)).toBe(`${first.root}/src`);
  for (const path of [...Object.keys(installed), 'node_modules/dep/new.js']) write(first.root, { [path]: 'bad' });
  write(root, { 'node_modules/dep/later.js': 'later' });
  for (const folder of [root, copied(original).root]) {
    expect(Object.keys(installed).map((path) => read(folder, path))).toEqual(['dep', 'dep', 'dep']);
    expect(readdirSync(join(folder, 'node_modules/dep'))).toEqual(['index.js', 'later.js']);
  }
  write(root, { 'node_modules/dep/index.js': 'patched' });
  expect(read(copied(original).root, 'node_modules/dep/index.js')).toBe('patched');
});

test.runIf(posix)(
  'a file that a checkout writes keeps the permissions and line ends that it has in the project',
  () => {
    const original = new Workspace(scratchRepo({ 'run.sh': 'one\n' }));
    git(original.root, 'config', 'core.autocrlf', 'true');
    write(original.root, { 'run.sh': 'two\n' });
    chmodSync(join(original.root, 'run.sh'), 0o600);
    const { root } = copied(original, original.treeOf('HEAD'));
    expect([read(root, 'run.sh'), statSync(join(root, 'run.sh')).mode & 0o777]).toEqual(['one\n', 0o600]);
  },
);

test('a copy that moves on keeps the line ends of a file that it restyled earlier', () => {
  const root = scratchRepo({ 'a.txt': 'a\n', 'b.txt': 'b\n' });
  git(root, 'config', 'core.autocrlf', 'true');
  const original = new Workspace(root);
  const first = original.snapshot();
  write(root, { 'a.txt': 'a2\n' });
  const second = original.snapshot();
  write(root, { 'b.txt': 'b2\n' });
  const { workspace, remove } = copyOf(original);
  checkOut(workspace, second);
  checkOut(workspace, first, second);
  expect(read(workspace.root, 'b.txt')).toBe('b\n');
  remove();
});
