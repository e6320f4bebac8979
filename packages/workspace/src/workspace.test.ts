import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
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
