// What a worker leaves in its lane that is not part of its change.
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LaneResult } from '@keelson/contracts/dispatch';
import type { Workspace } from '@keelson/plugin-kit';
import { jsonLines } from '@keelson/plugin-kit/host';
import type { Entry } from '@keelson/protocol';
import { fileKind, readOutput, readText, redact } from '@keelson/workspace';
import { remove } from '../run/apply.ts';

const CACHE =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.nyc_output)\/|(\.pyc|(^|\/)\.(DS_Store|coverage|eslintcache))$/;
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|requirements[^/]*\.txt|Pipfile|Gemfile|composer\.json|go\.mod|Podfile)$/;
const TAIL_BYTES = 1_500;

export const isManifest = (path: string): boolean => MANIFEST.test(path) || fileKind(path) === 'lockfile';

/** Of an ignored path that a worker made: the checks may rely on it, and the user's tree will not have it. */
export const isWorthSaying = (path: string): boolean =>
  fileKind(path) !== 'generated' && !/^(\.keelson|target)\/|\.log$/.test(path);

export const tailOf = (outputFile: string, bytes = TAIL_BYTES): string => redact(readOutput(outputFile, bytes)).trim();

/** The lane's tree, once the caches that a project forgot to ignore are gone from it. */
export function withoutCaches(lane: Workspace, before: string): string {
  const tree = lane.snapshot();
  const caches = lane.changes(before, tree).filter(({ path, status }) => status === 'added' && CACHE.test(path));
  for (const { path } of caches) remove(lane.root, path);
  return caches.length > 0 ? lane.snapshot() : tree;
}

/** Moves the log that the worker's own hooks kept in its lane to `file`, and counts what they saw. */
export function takeHookLog(lane: Workspace, file: string): Pick<LaneResult, 'toolCalls' | 'refusedCalls'> {
  const state = join(lane.root, '.keelson', 'state');
  const runs = join(state, 'default', 'runs');
  if (!existsSync(runs)) return {};
  const logs = readdirSync(runs).map((id) => readText(join(runs, id, 'log.jsonl')) ?? '');
  writeFileSync(file, logs.join(''));
  rmSync(state, { recursive: true, force: true });
  const toolCalls: Record<string, number> = {};
  let refusedCalls = 0;
  for (const entry of jsonLines<Entry>(logs.join('\n'))) {
    if (entry.type === 'answer' && entry.to.startsWith('tool.')) refusedCalls += 1;
    if (entry.type !== 'action' || entry.action !== 'tool.after' || !entry.kind) continue;
    toolCalls[entry.kind] = (toolCalls[entry.kind] ?? 0) + 1;
  }
  return { toolCalls, refusedCalls };
}
