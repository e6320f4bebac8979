import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { git, scratchRepo, write } from '#rig/scratch.ts';
import { Workspace } from '../workspace.ts';
import { WatchedWorkspace } from './index.ts';

const FILES = { '.gitignore': 'out/\n*.log\n', 'a.js': '1\n', 'src/b.js': '2\n', 'src/deep/é c.js': '3\n' };

/** The snapshot, and the git commands that it took. */
async function snapshotOf(root) {
  const [workspace, ran] = [await WatchedWorkspace.at(root), []];
  const run = workspace.git.bind(workspace);
  workspace.git = (args, call) => {
    ran.push(args.find((word) => /^[a-z-]+$/.test(word) && word !== '-c'));
    return run(args, call);
  };
  return { tree: workspace.snapshot(), ran };
}

async function watchedRepo() {
  const root = scratchRepo(FILES);
  write(root, { 'out/x.js': 'built\n', 'logs/old.log': 'old\n' });
  mkdirSync(join(root, 'empty'));
  await snapshotOf(root);
  await snapshotOf(root);
  return root;
}

describe.skipIf(process.platform !== 'linux')('a watched project', () => {
  test('is not looked through when nothing has changed, or only ignored files or a few contents', async () => {
    const root = await watchedRepo();
    write(root, { 'out/x.js': 'again\n' });
    expect((await snapshotOf(root)).ran).toEqual([]);
    write(root, { 'new.log': 'x\n', 'src/deep/é c.js': '4\n' });
    const { tree, ran } = await snapshotOf(root);
    expect(ran).not.toContain('ls-files');
    expect(new Workspace(root).ask(['cat-file', 'blob', `${tree}:src/deep/é c.js`])).toBe('4');
    expect(tree).toBe(new Workspace(root).snapshot());
  });

  test('has the tree that a look through it gives, whatever is done to it', async () => {
    const file = fc.constantFrom(
      ...Object.keys(FILES).slice(1),
      'n.js',
      'empty/n.js',
      'logs/n.js',
      'out/x.js',
      'new/n.log',
      '.env',
    );
    const place = fc.oneof(file, fc.constantFrom('src', 'src/deep', 'new', 'out', 'logs'));
    const text = fc.constantFrom('1\n', '5\n', '6\r\n', '$Id: x $\n', 'x'.repeat(300_000));
    const step = fc.oneof(
      { weight: 5, arbitrary: fc.tuple(fc.constant('write'), file, text) },
      fc.tuple(fc.constantFrom('remove', 'chmod', 'add'), place),
      fc.tuple(fc.constantFrom('move', 'link'), place, place),
      fc.tuple(
        fc.constant('write'),
        fc.constantFrom('.gitignore', '.git/info/exclude'),
        fc.constantFrom('', 'out/\n', 'new/\n*.js\n'),
      ),
      fc.constantFrom(['remove', '.keelson'], ['write', '.gitattributes', '*.js ident text\n']),
    );
    const act = (root, [verb, path, other]) => {
      const at = join(root, path);
      if (verb === 'write') write(root, { [path]: other });
      if (verb === 'remove') rmSync(at, { recursive: true, force: true });
      if (verb === 'chmod' && statSync(at).isFile()) chmodSync(at, statSync(at).mode ^ 0o100);
      if (verb === 'add' && existsSync(at)) git(root, 'add', '-f', path);
      if (verb === 'move') renameSync(at, join(root, other));
      if (verb === 'link' && existsSync(dirname(at))) symlinkSync(join(root, other), at);
    };
    const agrees = async (rounds) => {
      const root = await watchedRepo();
      for (const steps of rounds) {
        for (const each of steps) {
          try {
            act(root, each);
          } catch {
            // Such as a move of what is not there.
          }
        }
        const { tree } = await snapshotOf(root);
        expect(tree).toBe(new Workspace(root).snapshot());
      }
    };
    const rounds = fc.array(fc.array(step, { maxLength: 2, minLength: 1 }), { minLength: 6, maxLength: 10 });
    await fc.assert(fc.asyncProperty(rounds, agrees), { seed: 7, numRuns: 10 });
  });

  test('stores what git would of a file that it converts', async () => {
    const root = await watchedRepo();
    write(root, { '.gitattributes': 'a.js ident\nsrc/b.js text\n' });
    await snapshotOf(root);
    for (const files of [{ 'a.js': '$Id: x $\n' }, { 'src/b.js': '2\r\n' }]) {
      write(root, files);
      expect((await snapshotOf(root)).tree).toBe(new Workspace(root).snapshot());
    }
  });

  test('sees a file that git was made to track in an ignored folder, and one that a new folder does not ignore', async () => {
    const root = await watchedRepo();
    git(root, 'add', '-f', 'out/x.js');
    await snapshotOf(root);
    for (const files of [{ 'out/x.js': 'again\n' }, { 'store/.gitignore': '*\n!.gitignore\n' }]) {
      write(root, files);
      expect((await snapshotOf(root)).tree).toBe(new Workspace(root).snapshot());
    }
  });

  test('with another repository inside is looked through each time', async () => {
    const root = await watchedRepo();
    write(root, { 'inner/a.js': '1\n' });
    git(join(root, 'inner'), 'init', '-q');
    await snapshotOf(root);
    expect((await snapshotOf(root)).ran).toContain('ls-files');
  });
});
