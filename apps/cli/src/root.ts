import { existsSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { KeelsonError } from '@keelson/protocol';
import { nearestWith, repositoryAt, workTreeOf } from '@keelson/workspace';
import { keelsonHome } from './homes.ts';
import { messages } from './messages.ts';

/** The project that a folder belongs to: its git work tree, else the nearest folder where Keelson has been used. */
export function projectRoot(folder: string): string {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new KeelsonError(messages.noFolder({ folder }));
  }
  const start = realpathSync.native(folder);
  const workTree = workTreeOf(start);
  if (workTree) return workTree;
  for (let used = nearestWith(start, '.keelson'); used; used = nearestWith(dirname(used), '.keelson')) {
    const own = join(used, '.keelson');
    // One command in the temp folder must not make it the project of everything below it.
    const isShared = own === keelsonHome() || (used !== start && used === realpathSync.native(tmpdir()));
    if (!isShared && ['state', 'config.jsonc'].some((name) => existsSync(join(own, name)))) return used;
    if (dirname(used) === used) break;
  }
  return start;
}

/** A session stays with the project that it started in, wherever it does `cd`, until it enters another worktree of it. */
export function sessionRoot(started: string | undefined, cwd: string): string {
  if (started === cwd) return projectRoot(cwd);
  const [first, now] = [started, cwd].map((folder) => (folder && existsSync(folder) ? projectRoot(folder) : undefined));
  if (!first || !now || first === now) return first ?? now ?? projectRoot(cwd);
  const shared = repositoryAt(now)?.commonDir;
  return shared !== undefined && shared === repositoryAt(first)?.commonDir ? now : first;
}
