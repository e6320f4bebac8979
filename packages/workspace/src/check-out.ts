// Makes a copy hold a tree. The copy is a repository of its own, which borrows the project's objects.
import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { entryAt } from './entry.ts';
import { writeAtomically } from './files.ts';
import { runGit, splitAtNul } from './git.ts';
import { realPath } from './paths.ts';
import { isReadable, isStandIn, MAX_STAND_IN_BYTES, readStandIns, standInFor, writeStandIns } from './stand-ins.ts';
import { giveTraits, type Traits, traitsOf } from './traits.ts';
import type { Change, Workspace } from './workspace.ts';

const ALTERNATES = '.git/objects/info/alternates';

export function initRepository(copy: Workspace): void {
  const { repository, root } = copy;
  mkdirSync(root, { recursive: true });
  const format = copy.ask(['rev-parse', '--show-object-format']);
  // `checkOut` writes the branch as a file.
  const env = { GIT_DEFAULT_REF_FORMAT: 'files' };
  runGit(['init', '--quiet', '--template=', `--object-format=${format}`], { cwd: root, scratch: dirname(root), env });
  writeFileSync(join(root, ALTERNATES), `${[copy.objects, ...copy.borrowedStores].join('\n')}\n`);
  for (const file of ['shallow', 'info/exclude']) {
    const from = join(repository?.commonDir ?? dirname(copy.objects), file);
    if (existsSync(from)) writeAtomically(join(root, '.git', file), readFileSync(from));
  }
}

/** Where the tree has a stand-in, the copy gets the file as the project has it now. */
function replaceStandIns(copy: Workspace, changes: Change[]): void {
  const standing = changes.filter(({ path, after }) => {
    const found = after ? entryAt(join(copy.root, path)) : undefined;
    if (!found?.isFile() || found.size > MAX_STAND_IN_BYTES) return false;
    return isStandIn(readFileSync(join(copy.root, path))) && isReadable(join(copy.project, path));
  });
  if (standing.length === 0) return;
  const standIns = readStandIns(copy.standInsFile);
  for (const { path, after: blob = '' } of standing) {
    copyFileSync(join(copy.project, path), join(copy.root, path), constants.COPYFILE_FICLONE);
    standIns.set(Buffer.from(path).toString('latin1'), { text: standInFor(lstatSync(join(copy.root, path))), blob });
  }
  writeStandIns(copy.standInsFile, standIns);
  copy.snapshot();
}

/** By project path, for files that were written elsewhere than in the project. */
export type WrittenTraits = (path: string) => Traits | undefined;

/** Git leaves a repository where it is, though the tree lacks it. Returns whether there was one. */
function removeInnerRepositories(copy: Workspace, tree: string): boolean {
  const made = copy.innerRepositories.filter(
    (path) => copy.submodule(path) && existsSync(join(copy.root, path, ALTERNATES)),
  );
  const wanted = made.length > 0 ? copy.submodulesIn(tree).map(({ path }) => path) : [];
  // Behind a link, the folder would not be the copy's.
  const isInCopy = (path: string): boolean => realPath(join(copy.root, path)) === join(realPath(copy.root), path);
  const going = made.filter((path) => !wanted.includes(path) && isInCopy(path));
  for (const path of going) rmSync(join(copy.root, path), { recursive: true, force: true });
  return going.length > 0;
}

function moveFiles(copy: Workspace, tree: string, known: string | undefined, written?: WrittenTraits): void {
  if (!existsSync(join(copy.root, ALTERNATES))) initRepository(copy);
  const present = (removeInnerRepositories(copy, tree) ? undefined : known) ?? copy.snapshot();
  let stale: string[] = [];
  if (tree !== present) {
    const env = { GIT_INDEX_FILE: join(copy.root, '.git', 'keelson-index') };
    // Git also writes an unchanged file again, with its own line ends, when the index has other times for it.
    stale = splitAtNul(copy.git(['diff-files', '--name-only', '-z', '--ignore-submodules'], { env }));
    copy.git(['read-tree', '--reset', '-u', '--no-recurse-submodules', tree], { env });
  }
  for (const { path, commit } of copy.submodulesIn(tree)) {
    const submodule = copy.submodule(path);
    if (!submodule) continue;
    moveFiles(submodule, submodule.treeOf(commit), undefined, (inner) => written?.(`${path}/${inner}`));
    moveHead(submodule, commit);
  }
  const changes = copy.changes(present, tree);
  replaceStandIns(copy, changes);
  giveTraits(
    copy,
    [...new Set([...changes.map(({ path }) => path), ...stale])],
    (path) => written?.(path) ?? traitsOf(join(copy.project, path)),
  );
}

function moveHead(copy: Workspace, commit: string): void {
  const gitDir = join(copy.root, '.git');
  const index = join(gitDir, 'keelson-index');
  // A worker that was ended in the middle of a git command leaves its lock.
  for (const lock of ['index.lock', 'HEAD.lock']) rmSync(join(gitDir, lock), { force: true });
  writeAtomically(join(gitDir, 'refs/heads/keelson'), `${commit}\n`);
  writeAtomically(join(gitDir, 'HEAD'), 'ref: refs/heads/keelson\n');
  if (!existsSync(index)) return;
  // Git distrusts files that are as new as the index, so its copy must not look newer.
  const { atime, mtimeMs } = statSync(index);
  copyFileSync(index, join(gitDir, 'index'));
  utimesSync(join(gitDir, 'index'), atime, new Date(mtimeMs - 1));
}

/**
 * Makes a copy hold `tree`, with a clean `git status` on top of the project's history, as a worker expects of a
 * checkout. `known` is the copy's latest snapshot, if no file has changed since.
 */
export function checkOut(copy: Workspace, tree: string, known?: string, written?: WrittenTraits): void {
  moveFiles(copy, tree, existsSync(join(copy.root, ALTERNATES)) ? known : undefined, written);
  const [head, headTree] = headOf(copy);
  const identity = ['-c', 'user.name=Keelson', '-c', 'user.email=keelson@localhost'];
  const commit = ['commit-tree', '--no-gpg-sign', ...(head ? ['-p', head] : []), '-m', 'Work so far', tree];
  const call = { cwd: copy.root, scratch: join(copy.root, '.git') };
  moveHead(
    copy,
    head && headTree === tree
      ? head
      : runGit([...identity, ...commit], call)
          .toString()
          .trim(),
  );
}

const heads = new WeakMap<Workspace, string[]>();

/** The project's commit and its tree, as they were when the copy was made. Empty before the first commit. */
function headOf(copy: Workspace): string[] {
  const ask = (): string => copy.ask(['rev-parse', 'HEAD', 'HEAD^{tree}'], { accept: [0, 128] });
  const head = heads.get(copy) ?? ask().match(/^[\da-f]{40,}$/gm) ?? [];
  heads.set(copy, head);
  return head;
}
