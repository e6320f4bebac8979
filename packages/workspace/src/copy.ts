import {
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
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { checkOut, initRepository, type WrittenTraits } from './check-out.ts';
import { copyToNew } from './disk.ts';
import { entryAt } from './entry.ts';
import { asText } from './git.ts';
import { INSTALLED } from './installed.ts';
import { isThere, link, linkInstalled } from './link-installed.ts';
import { pathWithin, realPath } from './paths.ts';
import { isReadable, readStandIns } from './stand-ins.ts';
import { Workspace } from './workspace.ts';

export interface Copy {
  workspace: Workspace;
  /** The original's folders of installed dependencies. */
  installed: string[];
  remove(): void;
}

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
  written?: WrittenTraits;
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
  const root = rootIn(holder, original);
  let release: (() => void) | undefined;
  const remove = (): void => {
    release?.();
    rmSync(holder, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    const workspace = new Workspace(root, original.project);
    const present = original.snapshot();
    const { ignored, relinked } = fill(original, workspace, present);
    const installed = addIgnored(original, root, ignored);
    if (!setting.withoutInstalled) release = linkInstalled(original, root, installed);
    checkOut(workspace, tree ?? present, undefined, setting.written);
    relink(workspace, relinked);
    return { workspace, installed, remove };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Copies the files that git sees, in submodules too. Returns the entries that it does not see. */
function fill(original: Workspace, copy: Workspace, tree: string): { ignored: string[]; relinked: string[] } {
  initRepository(copy);
  // `checkOut` brings these, and knows them afterwards.
  const unstored = new Set([...readStandIns(original.standInsFile).keys()].map(asText));
  const relinked = original.files().filter((path) => !unstored.has(path) && copyInto(copy.root, original.root, path));
  const ignored = original.ignoredEntries();
  for (const { path, commit } of original.submodulesIn(tree)) {
    const [from, to] = [original.submodule(path), copy.submodule(path)];
    if (from && to) ignored.push(...fill(from, to, commit).ignored.map((entry) => `${path}/${entry}`));
  }
  return { ignored, relinked };
}

/** Copies a file with its mode, or a symlink as a symlink. */
export function copyEntry(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  // Where the disk ignores case, git may list one file under two names.
  if (isThere(to)) rmSync(to);
  if (lstatSync(from).isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else copyToNew(from, to);
}

/** A link that names the original by its whole path would let a worker write there. It is made to point into the copy: then true. */
function copyInto(root: string, originalRoot: string, path: string): boolean {
  const [from, to] = [join(originalRoot, path), join(root, path)];
  const found = entryAt(from);
  // The user may be at work in the original.
  if (!found?.isFile() && !found?.isSymbolicLink()) return false;
  if (found.isFile() && !isReadable(from)) return false;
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
    const target = entryAt(entry)?.isSymbolicLink() ? readlinkSync(entry) : '';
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

/** Copies entries that git does not see. Returns the folders of installed dependencies among them, which it leaves. */
export function addIgnored(original: Workspace, root: string, entries: string[]): string[] {
  const installed: string[] = [];
  let bytesLeft = IGNORED_BYTES;
  const add = (path: string): void => {
    const [from, to, name] = [join(original.root, path), join(root, path), basename(path)];
    const found = entryAt(from);
    if (!found || LEFT_OUT.has(name) || ['.keelson', ...installed].some((top) => path.startsWith(`${top}/`))) return;
    if (INSTALLED.has(name) && statSync(from, { throwIfNoEntry: false })?.isDirectory()) installed.push(path);
    else if (found.isDirectory() && isReadable(from)) for (const entry of readdirSync(from)) add(`${path}/${entry}`);
    else if ((found.isFile() || found.isSymbolicLink()) && found.size <= bytesLeft && !isThere(to)) {
      bytesLeft -= Math.max(found.size, 4096);
      copyInto(root, original.root, path);
    }
  };
  for (const path of entries) add(path.replace(/\/$/, ''));
  return [...new Set(installed)];
}
