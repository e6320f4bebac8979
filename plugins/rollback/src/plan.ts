// Works out what each file should become, and writes nothing.
import { resolve } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { type FileVersion, versionAt } from '@keelson/workspace/write-journal';
import { isBehindFile, isEmptied, isSameEntry } from './disk.ts';
import { same, withoutStep } from './revert.ts';
import type { History, Step } from './steps.ts';

const WRITTEN = ['restored', 'merged', 'removed'] as const;
const LEFT = ['conflict', 'in_the_way', 'no_checkpoint', 'failed'] as const;
const KEPT = ['kept', 'moved_in', 'committed', 'overwritten'] as const;
export type Outcome = (typeof WRITTEN)[number] | (typeof LEFT)[number] | (typeof KEPT)[number] | 'unchanged';

export interface Move {
  path: string;
  outcome: Outcome;
  now: FileVersion;
  /** For a file that is left alone, the version from before the first step. */
  wanted: FileVersion;
}

export const isWritten = ({ outcome }: { outcome: Outcome }): boolean => WRITTEN.some((each) => each === outcome);

/** It should have been written, and was not. */
export const isLeft = ({ outcome }: { outcome: Outcome }): boolean => LEFT.some((each) => each === outcome);

/** It stays on purpose. */
export const isKept = ({ outcome }: { outcome: Outcome }): boolean => KEPT.some((each) => each === outcome);

function moveOf(path: string, steps: Step[], now: FileVersion, scratch: string): Move {
  const first = steps[0]?.before ?? null;
  if (steps.length === 0 || same(now, first)) return { path, outcome: 'unchanged', now, wanted: now };
  let wanted = now;
  for (const step of steps.toReversed()) {
    const earlier = withoutStep(wanted, step, scratch);
    if (earlier === undefined) return { path, outcome: 'conflict', now, wanted: first };
    wanted = earlier;
  }
  const outcome = same(wanted, now) ? 'unchanged' : !wanted ? 'removed' : same(wanted, first) ? 'restored' : 'merged';
  return { path, outcome, now, wanted };
}

/** What the user has written into a file since the run renamed it goes back to the old name with it. */
function followRenames(moves: Map<string, Move>, history: History, scratch: string): void {
  for (const [path, from] of history.renames ?? []) {
    const [arrived, gone] = [moves.get(path), moves.get(from)];
    const [first, ...later] = history.steps.get(path) ?? [];
    if (arrived?.outcome !== 'conflict' || gone?.outcome !== 'restored' || gone.now || first?.before !== null) continue;
    const back = moveOf(from, [{ ...first, before: gone.wanted }, ...later], arrived.now, scratch);
    if (back.outcome === 'conflict') continue;
    moves.set(from, { ...gone, outcome: 'merged', wanted: back.wanted });
    moves.set(path, { ...arrived, outcome: 'removed', wanted: null });
  }
}

export function movesFor(history: History, workspace: Workspace, scratch: string): Move[] {
  const { root } = workspace;
  const byPath = new Map<string, Move>();
  for (const [path, steps] of history.steps) {
    const move: Move = steps
      ? moveOf(path, steps, versionAt(resolve(root, path)) ?? null, scratch)
      : { path, outcome: 'no_checkpoint', now: null, wanted: null };
    byPath.set(path, move);
  }
  followRenames(byPath, history, scratch);
  for (const [path, outcome] of history.kept ?? []) {
    const move = byPath.get(path);
    if (move?.outcome === 'restored') move.outcome = 'merged';
    const isStill = !move || move.outcome === 'unchanged';
    if (isStill) byPath.set(path, { path, outcome, now: null, wanted: null });
  }
  const moves = [...byPath.values()].sort((one, other) => (one.path < other.path ? -1 : 1));

  const spellings = new Map<string, string[]>();
  for (const { path } of moves) spellings.set(path.toLowerCase(), [...(spellings.get(path.toLowerCase()) ?? []), path]);
  const hasTwin = (path: string): boolean =>
    !!spellings.get(path.toLowerCase())?.some((other) => other !== path && isSameEntry(root, path, other));
  // A run may have turned a file into a folder, or a folder into a file. Removals come first, and make room.
  const going = new Set(moves.flatMap(({ path, outcome }) => (outcome === 'removed' ? path : [])));
  const isBlocked = ({ path }: Move): boolean =>
    hasTwin(path) ||
    isBehindFile(root, path, going) ||
    (versionAt(resolve(root, path)) === undefined && !isEmptied(root, path, going));
  return moves.map((move) => (isWritten(move) && isBlocked(move) ? { ...move, outcome: 'in_the_way' } : move));
}
