// Where a project's memory is kept. This loads no SQLite, so a project without memories pays one look at a folder.
import {
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { errnoOf } from '@keelson/protocol';
import { filesUnder, privateFolder, realPath, sharedGitFolder, workTreeOf } from '@keelson/workspace';

/** Stores are numbered, and the highest is the one in use. */
export interface StoreFile {
  path: string;
  number: number;
}

/** The project's folder in the main worktree. A bare repository has none, so its own folder stands in. */
function sharedRoot(root: string): string {
  const top = workTreeOf(root);
  const common = top && sharedGitFolder(top);
  if (!top || !common) return root;
  return join(basename(common) === '.git' ? dirname(common) : join(common, 'keelson'), relative(top, root));
}

/** The default store has the folder itself, and each discipline a folder within it. */
export const storeFolder = (root: string, discipline = ''): string =>
  join(sharedRoot(root), '.keelson', 'state', 'memory', discipline && `@${discipline}`);

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** `git clean -fdx` removes all of Keelson's state, so each store has a second name in git's folder: a hard link. */
function anchorFolder(root: string): string | undefined {
  const top = workTreeOf(root);
  const common = top && sharedGitFolder(top);
  return top && common && basename(common) === '.git'
    ? join(realPath(common), 'keelson', 'memory', relative(top, root), '.stores')
    : undefined;
}

/** An archive can bring git's folder, with links in it. */
const isDirect = (path: string): boolean => realPath(path) === path;

const inodeOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

/** A sandbox may forbid it, and then the next hook does it. */
export function anchor(root: string, { path }: StoreFile): void {
  const folder = anchorFolder(root);
  const link = folder && join(folder, relative(storeFolder(root), path));
  try {
    if (!link || inodeOf(link) === inodeOf(path) || !isDirect(link)) return;
    rmSync(link, { force: true });
    mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
    linkSync(path, link);
  } catch {
    // The store itself is unharmed.
  }
}

/** The names in the default store's folder, once the stores that were cleaned away are back. */
function restored(root: string): string[] {
  const folder = storeFolder(root);
  const anchors = existsSync(folder) ? undefined : anchorFolder(root);
  const files = anchors ? filesUnder(anchors).filter(({ path }) => isDirect(path) && lstatSync(path).isFile()) : [];
  for (const { path } of files) {
    privateFolder(sharedRoot(root), 'state');
    const store = join(folder, relative(anchors ?? '', path));
    mkdirSync(dirname(store), { recursive: true });
    try {
      linkSync(path, store);
    } catch (error) {
      // A sandbox mounts git's folder apart, and no link can cross that.
      if (errnoOf(error) !== 'EEXIST') copyFileSync(path, store);
    }
  }
  return namesIn(folder);
}

export const hasMemory = (root: string): boolean => restored(root).length > 0;

export const disciplinesAt = (root: string): string[] =>
  restored(root)
    .flatMap((name) => (name.startsWith('@') ? name.slice(1) : []))
    .sort();

const numbered = (folder: string, number: number): StoreFile => ({ path: join(folder, `store-${number}.db`), number });

/** Oldest first. All but the last were set aside as damaged. */
export function storesOf(root: string, discipline = ''): StoreFile[] {
  const folder = storeFolder(root, discipline);
  const numbers = (hasMemory(root) ? namesIn(folder) : []).flatMap(
    (name) => /^store-([1-9]\d*)\.db$/.exec(name)?.[1] ?? [],
  );
  return numbers
    .map(Number)
    .sort((a, b) => a - b)
    .map((number) => numbered(folder, number));
}

export const findStore = (root: string, discipline = ''): StoreFile | undefined => storesOf(root, discipline).at(-1);

/**
 * Starts the first store, or the one after a damaged one, which stays where it is. A rename would fail on Windows
 * while a process holds the file, and of two processes that met the damage, the second would move the new store.
 */
export function startStore(root: string, discipline = '', after?: StoreFile): StoreFile {
  privateFolder(sharedRoot(root), 'state');
  const file = numbered(storeFolder(root, discipline), (after?.number ?? 0) + 1);
  mkdirSync(dirname(file.path), { recursive: true });
  try {
    writeFileSync(file.path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (errnoOf(error) !== 'EEXIST') throw error;
  }
  return file;
}
