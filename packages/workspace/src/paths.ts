import { existsSync, mkdirSync, readlinkSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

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

export type PrivateFolder = 'state' | 'cache' | 'backups';

/** A folder under `.keelson/` that ignores itself, so that `git status` stays clean. */
export function privateFolder(root: string, kind: PrivateFolder): string {
  const folder = join(root, '.keelson', kind);
  const ignore = join(folder, '.gitignore');
  if (!existsSync(ignore)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(ignore, '*\n');
  }
  return folder;
}
