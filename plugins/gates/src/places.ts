import { existsSync, lstatSync, readdirSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathWithin, realPath } from '@keelson/workspace';

/** Enough to know that a folder holds more files than the compact route allows. */
const FILES_IN_FOLDER = 12;

/** Undefined for a path that is missing or cannot be one, such as a name under a file. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function isInNestedRepository(root: string, real: string): boolean {
  for (let folder = dirname(real); folder.length > root.length; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return true;
  }
  return false;
}

/** The project path of a working file. Undefined outside the project, in git's folder, and in a nested repository. */
export const projectPath = (root: string, path: string): string | undefined => workingPath(root, realPath(path));

/** The project path of a symlink itself. Undefined for anything else. */
export const linkPath = (root: string, path: string): string | undefined =>
  statOf(path)?.isSymbolicLink() ? workingPath(root, join(realPath(dirname(path)), basename(path))) : undefined;

function workingPath(root: string, real: string): string | undefined {
  const inside = pathWithin(root, real);
  return inside === undefined || /^\.git(\/|$)/.test(inside) || isInNestedRepository(root, real) ? undefined : inside;
}

/** The same, for a file in a submodule, worktree or other repository inside the project. */
export function nestedPath(root: string, path: string): string | undefined {
  const inside = pathWithin(root, path);
  return inside !== undefined && isInNestedRepository(root, path) ? inside : undefined;
}

export function someFilesIn(root: string, folder: string): string[] {
  const files: string[] = [];
  const folders = [folder];
  for (let next = folders.pop(); next !== undefined && files.length < FILES_IN_FOLDER; next = folders.pop()) {
    for (const entry of readdirSync(join(root, next), { withFileTypes: true })) {
      if (entry.name !== '.git')
        (entry.isDirectory() ? folders : files).push(next ? `${next}/${entry.name}` : entry.name);
    }
  }
  return files.slice(0, FILES_IN_FOLDER);
}
