// What a worker leaves in its lane that is not part of its change.
import type { Finding, Workspace } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import { remove } from './apply.ts';
import { messages } from './messages.ts';

const CACHE =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.nyc_output)\/|(\.pyc|(^|\/)\.(DS_Store|coverage|eslintcache))$/;

/** The lane's tree, once the caches that a project forgot to ignore are gone from it. */
export function withoutCaches(lane: Workspace, before: string): string {
  const tree = lane.snapshot();
  const caches = lane.changes(before, tree).filter(({ path, status }) => status === 'added' && CACHE.test(path));
  for (const { path } of caches) remove(lane.root, path);
  return caches.length > 0 ? lane.snapshot() : tree;
}

/** The checks will see these files, and the user's tree will not. */
export function leftBehind(lane: Workspace, ignoredBefore: string[]): Finding[] {
  const made = lane
    .ignoredEntries()
    .filter(
      (path) =>
        !ignoredBefore.includes(path) && fileKind(path) !== 'generated' && !/^(\.keelson|target)\/|\.log$/.test(path),
    );
  return made
    .slice(0, 5)
    .map((file) => ({ code: 'ignored_not_applied', severity: 'medium', file, message: messages.ignoredNotApplied() }));
}
