// Brings a lane's verified files into the user's tree.
import { existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Change, Workspace } from '@keelson/plugin-kit';
import { copyEntry, pathsOf } from '@keelson/workspace';

/** The lane's files that the user has changed too, since `start`. */
export function conflicts(project: Workspace, start: string, changes: Change[]): string[] {
  const theirs = new Set(pathsOf(project.changes(start, project.snapshot())));
  // A file that is new to the lane may be one that the user has and git ignores.
  const isThere = (path: string): boolean =>
    existsSync(join(project.root, path)) && lstatSync(join(project.root, path)).isFile();
  const added = changes.filter(({ status }) => status === 'added' || status === 'renamed').map(({ path }) => path);
  const gone = new Set(
    pathsOf(changes)
      .filter((path) => !added.includes(path))
      .map((path) => path.toLowerCase()),
  );
  for (const path of added) if (!gone.has(path.toLowerCase()) && isThere(path)) theirs.add(path);
  return pathsOf(changes).filter((path) => theirs.has(path));
}

/** Everything is copied beside the tree first, so that a full disk changes none of the user's files. */
export function apply(changes: Change[], lane: string, root: string, scratch: string): void {
  const staging = mkdtempSync(join(scratch, 'apply-'));
  try {
    const written = changes
      .filter(({ after }) => after !== undefined)
      .map(({ path }, at) => ({ path, staged: join(staging, String(at)) }));
    for (const { path, staged } of written) copyEntry(join(lane, path), staged);
    for (const { path, from, status } of changes) if (from || status === 'deleted') remove(root, from ?? path);
    for (const { path, staged } of written) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      renameSync(staged, join(root, path));
    }
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Also removes the folders that this leaves empty, as git does. A submodule is left alone. */
export function remove(root: string, path: string): void {
  if (lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()) return;
  rmSync(join(root, path), { force: true });
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) rmdirSync(join(root, folder));
  } catch {
    // The folder holds other files.
  }
}
