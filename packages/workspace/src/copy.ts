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
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { runGit, splitAtNul } from './git.ts';
import { pathWithin, realPath } from './paths.ts';
import { Workspace } from './workspace.ts';

export interface Copy {
  workspace: Workspace;
  remove(): void;
}

/** Ignored folders that hold installed dependencies: linked, since they are large and a check only reads them. */
const INSTALLED = new Set(['.venv', 'venv', 'vendor', '.tox', '.bundle', 'Pods']);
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

/**
 * A throwaway copy of a workspace in the temp folder, with the project's installed dependencies. It is a repository
 * of its own that borrows the project's objects, so a crash leaves no worktree or branch in the project.
 * With `tree`, the copy holds that tree rather than the present files.
 */
export function copyOf(original: Workspace, tree?: string): Copy {
  const holder = realpathSync.native(mkdtempSync(join(tmpdir(), 'keelson-')));
  const remove = (): void => rmSync(holder, { recursive: true, force: true, maxRetries: 3 });
  try {
    const root = join(holder, basename(original.project) || 'project');
    const workspace = new Workspace(root, original.project);
    mkdirSync(root);
    for (const path of original.files()) copyInto(root, original.root, path);
    addIgnored(original, root);
    initRepository(workspace, holder);
    if (tree) restore(workspace, tree);
    commitAll(workspace, holder);
    return { workspace, remove };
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

/** A link that names the original by its whole path would let a worker write there. It is made to point into the copy. */
function copyInto(root: string, originalRoot: string, path: string): void {
  const [from, to] = [join(originalRoot, path), join(root, path)];
  const target = lstatSync(from).isSymbolicLink() ? readlinkSync(from) : '';
  const inside = isAbsolute(target) ? pathWithin(originalRoot, realPath(target)) : undefined;
  if (inside === undefined) copyEntry(from, to);
  else link(join(root, inside), to);
}

function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

function addIgnored(original: Workspace, root: string): void {
  let bytesLeft = IGNORED_BYTES;
  const add = (path: string): void => {
    const [from, to, name] = [join(original.root, path), join(root, path), basename(path)];
    const found = lstatSync(from, { throwIfNoEntry: false });
    if (!found || LEFT_OUT.has(name) || path.startsWith('.keelson/')) return;
    if (name === 'node_modules') mirrorModules(original.root, root, path);
    else if (found.isDirectory() && INSTALLED.has(name)) linkEntries(from, to);
    else if (found.isDirectory()) for (const entry of readdirSync(from)) add(`${path}/${entry}`);
    else if ((found.isFile() || found.isSymbolicLink()) && found.size <= bytesLeft && !isThere(to)) {
      bytesLeft -= Math.max(found.size, 4096);
      copyInto(root, original.root, path);
    }
  };
  const ignored = original.ignoredEntries();
  const submodules = splitAtNul(original.git(['ls-files', '-z', '--stage']))
    .filter((record) => record.startsWith('160000'))
    .map((record) => record.slice(record.indexOf('\t') + 1));
  for (const path of submodules) mkdirSync(join(root, path), { recursive: true });
  for (const path of [...submodules, ...ignored]) add(path.replace(/\/$/, ''));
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
  runGit(['init', '--quiet', '--template=', `--object-format=${format}`], { cwd: copy.root, scratch });
  const stores = [copy.objects, ...(repository ? [join(repository.commonDir, 'objects')] : [])];
  writeFileSync(join(copy.root, '.git/objects/info/alternates'), `${stores.join('\n')}\n`);
  for (const file of ['shallow', 'info/exclude']) {
    const from = join(repository?.commonDir ?? dirname(copy.objects), file);
    if (existsSync(from)) copyEntry(from, join(copy.root, '.git', file));
  }
}

function restore(copy: Workspace, tree: string): void {
  copy.snapshot();
  copy.git(['read-tree', '--reset', '-u', tree], { env: { GIT_INDEX_FILE: join(copy.root, '.git/keelson-index') } });
}

/** Gives the copy a clean `git status` on top of the project's history, as a worker expects of a checkout. */
function commitAll(copy: Workspace, scratch: string): void {
  const git = (...args: string[]): string =>
    runGit(['-c', 'user.name=Keelson', '-c', 'user.email=keelson@localhost', ...args], { cwd: copy.root, scratch })
      .toString()
      .trim();
  const head = copy
    .git(['rev-parse', '--verify', '--quiet', 'HEAD'], { accept: [0, 1] })
    .toString()
    .trim();
  const tree = copy.snapshot();
  const clean = head && copy.treeOf(head) === tree;
  const parent = head ? ['-p', head] : [];
  git('update-ref', 'HEAD', clean ? head : git('commit-tree', '--no-gpg-sign', ...parent, '-m', 'Work so far', tree));
  git('read-tree', 'HEAD');
}
