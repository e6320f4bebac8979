import { chmodSync, existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { KeelsonError } from '@keelson/protocol';
import { messages } from './messages.ts';
import { stamp } from './stamp.ts';

const MAX_LINKS = 40;

/** Follows symlinks and takes the disk's letter case, also for a file that does not exist yet. */
export function realPath(path: string, linksLeft = MAX_LINKS): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  const parent = dirname(absolute);
  if (parent === absolute) return absolute;
  const name = join(realPath(parent), basename(absolute));
  try {
    // Writing to a dangling link creates its target.
    return linksLeft > 0 ? realPath(resolve(dirname(name), readlinkSync(name)), linksLeft - 1) : name;
  } catch {
    return name;
  }
}

/** `path` as Keelson shows it: relative to `root`, with `/`. Undefined when it lies outside, and '' for `root`. */
export function pathWithin(root: string, path: string): string | undefined {
  // Most paths are plain, and `relative` is slow in a process that has just started.
  const isPlain = sep === '/' && path.startsWith(`${root}/`) && !/\/(\.\.?)?(\/|$)/.test(path);
  if (isPlain) return path.slice(root.length + 1);
  const inside = relative(root, resolve(root, path));
  if (inside === '..' || inside.startsWith(`..${sep}`) || isAbsolute(inside)) return undefined;
  return sep === '/' ? inside : inside.replaceAll(sep, '/');
}

export function nearestWith(start: string, marker: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, marker))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

export type PrivateFolder = 'state' | 'cache';

/** The home folder, or one that holds it, is no project: its keys and mail would be copied into Keelson's state. */
export function refuseHome(root: string): void {
  if (pathWithin(realPath(root), realPath(homedir())) !== undefined) {
    throw new KeelsonError(messages.homeFolder({ folder: root }));
  }
}

/** A folder under `.keelson/` that only its owner can read. It ignores itself, so that `git status` stays clean. */
export function privateFolder(root: string, kind: PrivateFolder): string {
  const folder = join(root, '.keelson', kind);
  const ignore = join(folder, '.gitignore');
  const [parent, found] = [dirname(folder), folder].map((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (parent?.isSymbolicLink() || found?.isSymbolicLink()) {
    throw new KeelsonError(messages.linkedState({ path: parent?.isSymbolicLink() ? dirname(folder) : folder }));
  }
  if (found && found.mode & 0o077 && found.uid === process.getuid?.()) chmodSync(folder, 0o700);
  if (!existsSync(ignore)) {
    mkdirSync(dirname(folder), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    stamp(folder);
  }
  return folder;
}
