import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entryAt, pathWithin, realPath, repositoryAt, Workspace } from '@keelson/workspace';

/** Enough to know that a folder holds more files than the compact route allows. */
const FILES_IN_FOLDER = 12;

/** The folders between `root` and a path that have a repository of their own, outermost first. */
function repositoriesAbove(root: string, real: string): string[] {
  const found: string[] = [];
  for (let folder = dirname(real); folder.length > root.length; folder = dirname(folder)) {
    if (repositoryAt(folder)) found.unshift(folder);
  }
  return found;
}

function isInOtherWorktree(root: string, real: string): boolean {
  const isSeparate = (folder: string, parent = root): boolean =>
    new Workspace(parent).isSeparateRepository(pathWithin(parent, folder) ?? '');
  return !repositoriesAbove(root, real).every((folder, at, all) => isSeparate(folder, all[at - 1]));
}

/** The submodule or other repository that holds a project path, which is all that the project's own tree shows of it. */
export function submoduleOf(root: string, path: string): string | undefined {
  const [outermost] = repositoriesAbove(root, join(root, path));
  return outermost && pathWithin(root, outermost);
}

/** The project path of a working file. Undefined outside the project, in git's folder, and in another worktree. */
export const projectPath = (root: string, path: string): string | undefined => workingPath(root, realPath(path));

/** The project path of a symlink itself. Undefined for anything else. */
export const linkPath = (root: string, path: string): string | undefined =>
  entryAt(path)?.isSymbolicLink() ? workingPath(root, join(realPath(dirname(path)), basename(path))) : undefined;

function workingPath(root: string, real: string): string | undefined {
  const inside = pathWithin(root, real);
  return inside === undefined || /(^|\/)\.git(\/|$)/.test(inside) || isInOtherWorktree(root, real) ? undefined : inside;
}

/** The project path of a file in a repository that no tree of the project holds: another worktree, or one that git ignores. */
export function unseenPath(workspace: Workspace, path: string): string | undefined {
  const inside = pathWithin(workspace.root, path);
  const holder = inside && submoduleOf(workspace.root, inside);
  return holder && (isInOtherWorktree(workspace.root, path) || workspace.ignored([holder]).length > 0)
    ? inside
    : undefined;
}

/** A repository inside the project comes and goes as one change. */
export function someFilesIn(root: string, folder: string): string[] {
  if (folder && repositoryAt(join(root, folder))) return [folder];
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
