// Brings a lane's verified files into the user's tree.
import { existsSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Change, Workspace } from '@keelson/plugin-kit';
import { copyEntry, entryAt, pathsOf } from '@keelson/workspace';

/** The run's files that the user has changed too. One that is already as the run has it, as after a kill, is no conflict. */
export function conflicts(project: Workspace, trees: { base: string; tree: string; now: string }): string[] {
  const { base, tree, now } = trees;
  const changes = project.fileChanges(base, tree);
  const ours = pathsOf(changes);
  const theirs = new Set(pathsOf(project.fileChanges(base, now)));
  const differing = new Set(theirs.size > 0 ? pathsOf(project.fileChanges(now, tree)) : []);
  const added = changes.filter(({ status }) => status === 'added' || status === 'renamed').map(({ path }) => path);
  const gone = new Set(ours.filter((path) => !added.includes(path)).map((path) => path.toLowerCase()));
  const kindAt = (path: string) =>
    existsSync(join(project.root, path)) ? lstatSync(join(project.root, path)) : undefined;
  // A file that is new to the run may be one that the user has and git ignores.
  const hidden = added.filter((path) => !theirs.has(path) && !gone.has(path.toLowerCase()) && kindAt(path)?.isFile());
  const others = [...theirs].filter((path) => differing.has(path) && kindAt(path));
  const isInTheWay = (path: string): boolean =>
    others.some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  return ours.filter(
    (path) =>
      (theirs.has(path) && differing.has(path)) || hidden.includes(path) || (added.includes(path) && isInTheWay(path)),
  );
}

/** Everything is copied beside the tree first, so that a full disk changes none of the user's files. */
export function apply(changes: Change[], lane: string, root: string, scratch: string): void {
  const staging = join(scratch, 'applying');
  rmSync(staging, { recursive: true, force: true });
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

/** Also removes the folders that this leaves empty, as git does. */
export function remove(root: string, path: string): void {
  // Its folder may have become a file, when an earlier try was killed half-way.
  if (!existsSync(`${join(root, dirname(path))}/`)) return;
  if (entryAt(join(root, path))?.isDirectory()) return;
  rmSync(join(root, path), { force: true });
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) rmdirSync(join(root, folder));
  } catch {
    // The folder holds other files.
  }
}
