import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { writeAtomically } from './files.ts';
import { runGit, splitAtNul } from './git.ts';
import { pathWithin, realPath } from './paths.ts';
import { Workspace } from './workspace.ts';

export interface Copy {
  workspace: Workspace;
  /** The original's folders of installed dependencies. */
  installed: string[];
  remove(): void;
}

/** Ignored folders that hold installed dependencies. They are large and a check only reads them, so they are linked. */
export const INSTALLED = new Set(['node_modules', '.venv', 'venv', 'vendor', '.tox', '.bundle', 'Pods']);
/** Ignored folders that tools make again, and that would carry paths or results of the original. */
const LEFT_OUT = new Set([
  '.keelson',
  '.git',
  '__pycache__',
  '.pytest_cache',
  '.mypy_cache',
  '.turbo',
  '.cache',
  'target',
]);
/** Other ignored files (`.env`, generated code) are copied until they add up to this. */
const IGNORED_BYTES = 200 * 1024 * 1024;

export interface CopySetting {
  /** An empty or missing folder to hold the copy, in place of a new one in the temp folder. */
  holder?: string;
  /** Leaves installed dependencies out, for a caller that will copy them: see `copyInstalled`. */
  withoutInstalled?: boolean;
}

/** Where in its holder a copy is. Some tools go by the name of the project's folder. */
export const rootIn = (holder: string, original: Workspace): string =>
  join(holder, basename(original.project) || 'project');

/**
 * A throwaway copy of a workspace in the temp folder, with the project's installed dependencies. It is a repository
 * of its own that borrows the project's objects, so a crash leaves no worktree or branch in the project.
 * With `tree`, the copy holds that tree rather than the present files.
 */
export function copyOf(original: Workspace, tree?: string, setting: CopySetting = {}): Copy {
  // A copy of a copy lies beside it, so that whatever clears up after a kill takes both.
  const place = existsSync(join(original.root, '.git', 'keelson-index')) ? dirname(original.root) : tmpdir();
  const holder = setting.holder ?? realpathSync.native(mkdtempSync(join(place, 'keelson-')));
  const remove = (): void => rmSync(holder, { recursive: true, force: true, maxRetries: 3 });
  try {
    const root = rootIn(holder, original);
    const workspace = new Workspace(root, original.project);
    mkdirSync(root, { recursive: true });
    const relinked = original.files().filter((path) => copyInto(root, original.root, path));
    const installed = addIgnored(original, root, [...submodulesIn(original, root), ...original.ignoredEntries()]);
    if (!setting.withoutInstalled) for (const path of installed) linkInstalled(original.root, root, path);
    checkOut(workspace, tree);
    if (tree) relink(workspace, relinked);
    return { workspace, installed, remove };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Copies a file with its mode, or a symlink as a symlink. */
export function copyEntry(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  if (lstatSync(from).isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

/** A link that names the original by its whole path would let a worker write there. It is made to point into the copy: then true. */
function copyInto(root: string, originalRoot: string, path: string): boolean {
  const [from, to] = [join(originalRoot, path), join(root, path)];
  const found = lstatSync(from, { throwIfNoEntry: false });
  // The user may be at work in the original.
  if (!found) return false;
  const target = found.isSymbolicLink() ? readlinkSync(from) : '';
  const inside = isAbsolute(target) ? pathWithin(originalRoot, realPath(target)) : undefined;
  if (inside === undefined) copyEntry(from, to);
  else link(join(root, inside), to);
  return inside !== undefined;
}

/** A tree has such links as the project does. They are turned into the copy again, and git is told not to see that. */
function relink(copy: Workspace, paths: string[]): void {
  for (const path of paths) {
    const entry = join(copy.root, path);
    const target = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(entry) : '';
    const inside = isAbsolute(target) ? pathWithin(copy.project, realPath(target)) : undefined;
    if (inside === undefined) continue;
    rmSync(entry);
    link(join(copy.root, inside), entry);
    for (const index of ['keelson-index', 'index']) {
      const env = { GIT_INDEX_FILE: join(copy.root, '.git', index) };
      copy.git(['update-index', '--skip-worktree', '--', path], { env });
    }
  }
}

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

function submodulesIn(original: Workspace, root: string): string[] {
  const submodules = splitAtNul(original.git(['ls-files', '-z', '--stage']))
    .filter((record) => record.startsWith('160000'))
    .map((record) => record.slice(record.indexOf('\t') + 1));
  for (const path of submodules) mkdirSync(join(root, path), { recursive: true });
  return submodules;
}

/** Copies entries that git does not see. Returns the folders of installed dependencies among them, which it leaves. */
export function addIgnored(original: Workspace, root: string, entries: string[]): string[] {
  const installed: string[] = [];
  let bytesLeft = IGNORED_BYTES;
  const add = (path: string): void => {
    const [from, to, name] = [join(original.root, path), join(root, path), basename(path)];
    const found = lstatSync(from, { throwIfNoEntry: false });
    if (!found || LEFT_OUT.has(name) || ['.keelson', ...installed].some((top) => path.startsWith(`${top}/`))) return;
    if (INSTALLED.has(name) && statSync(from, { throwIfNoEntry: false })?.isDirectory()) installed.push(path);
    else if (found.isDirectory()) for (const entry of readdirSync(from)) add(`${path}/${entry}`);
    else if ((found.isFile() || found.isSymbolicLink()) && found.size <= bytesLeft && !isThere(to)) {
      bytesLeft -= Math.max(found.size, 4096);
      copyInto(root, original.root, path);
    }
  };
  for (const path of entries) add(path.replace(/\/$/, ''));
  return [...new Set(installed)];
}

function linkInstalled(originalRoot: string, root: string, path: string): void {
  if (basename(path) === 'node_modules') mirrorModules(originalRoot, root, path);
  else linkEntries(join(originalRoot, path), join(root, path));
}

const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** A real folder of links: an ignore rule such as `venv/` does not match a link to a folder. */
function linkEntries(from: string, to: string): void {
  for (const name of readdirSync(from)) if (!isThere(join(to, name))) link(join(from, name), join(to, name));
}

/** Links each package. One that is the project's own (a workspace) must point into the copy, or checks test old code. */
function mirrorModules(originalRoot: string, root: string, path: string): void {
  if (!statSync(join(originalRoot, path), { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of readdirSync(join(originalRoot, path))) {
    const [from, to] = [join(originalRoot, path, name), join(root, path, name)];
    if (name.startsWith('@')) mirrorModules(originalRoot, root, `${path}/${name}`);
    else if (!LEFT_OUT.has(name) && !name.startsWith('.vite') && !isThere(to)) {
      const own = pathWithin(originalRoot, realPath(from));
      if (own !== undefined && !own.includes('node_modules')) link(join(root, own), to);
      else if (lstatSync(from).isFile()) copyEntry(from, to);
      else link(from, to);
    }
  }
}

function initRepository(copy: Workspace, scratch: string): void {
  const { repository } = copy;
  const format = copy.git(['rev-parse', '--show-object-format']).toString().trim();
  // `checkOut` writes the branch as a file.
  const env = { GIT_DEFAULT_REF_FORMAT: 'files' };
  runGit(['init', '--quiet', '--template=', `--object-format=${format}`], { cwd: copy.root, scratch, env });
  const stores = [copy.objects, ...(repository ? [join(repository.commonDir, 'objects')] : [])];
  writeFileSync(join(copy.root, '.git/objects/info/alternates'), `${stores.join('\n')}\n`);
  for (const file of ['shallow', 'info/exclude']) {
    const from = join(repository?.commonDir ?? dirname(copy.objects), file);
    if (existsSync(from)) copyEntry(from, join(copy.root, '.git', file));
  }
}

/**
 * Makes a copy hold the tree `wanted`, with a clean `git status` on top of the project's history, as a worker expects of a
 * checkout. `known` is the copy's latest snapshot, if no file has changed since.
 */
export function checkOut(copy: Workspace, wanted?: string, known?: string): void {
  const gitDir = join(copy.root, '.git');
  const isWhole = existsSync(join(gitDir, 'objects/info/alternates'));
  if (!isWhole) initRepository(copy, dirname(copy.root));
  const present = (isWhole && known) || copy.snapshot();
  const tree = wanted ?? present;
  const index = join(gitDir, 'keelson-index');
  // A worker that was ended in the middle of a git command leaves its lock.
  for (const lock of ['index.lock', 'HEAD.lock']) rmSync(join(gitDir, lock), { force: true });
  if (tree !== present) copy.git(['read-tree', '--reset', '-u', tree], { env: { GIT_INDEX_FILE: index } });
  const [head, headTree] = headOf(copy);
  const identity = ['-c', 'user.name=Keelson', '-c', 'user.email=keelson@localhost'];
  const commit = ['commit-tree', '--no-gpg-sign', ...(head ? ['-p', head] : []), '-m', 'Work so far', tree];
  const top = headTree === tree ? head : runGit([...identity, ...commit], { cwd: copy.root, scratch: gitDir });
  writeAtomically(join(gitDir, 'refs/heads/keelson'), `${top?.toString().trim()}\n`);
  writeAtomically(join(gitDir, 'HEAD'), 'ref: refs/heads/keelson\n');
  if (!existsSync(index)) return;
  // Git distrusts files that are as new as the index, so its copy must not look newer.
  const { atime, mtimeMs } = statSync(index);
  copyFileSync(index, join(gitDir, 'index'));
  utimesSync(join(gitDir, 'index'), atime, new Date(mtimeMs - 1));
}

const heads = new WeakMap<Workspace, string[]>();

/** The project's commit and its tree, as they were when the copy was made. Empty before the first commit. */
function headOf(copy: Workspace): string[] {
  const ask = (): string => copy.git(['rev-parse', 'HEAD', 'HEAD^{tree}'], { accept: [0, 128] }).toString();
  const head = heads.get(copy) ?? ask().match(/^[\da-f]{40,}$/gm) ?? [];
  heads.set(copy, head);
  return head;
}
