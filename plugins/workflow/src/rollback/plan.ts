// Works out what each file should become, and writes nothing.
import { join } from 'node:path';
import { type FileVersion, versionAt, type Workspace } from '@keelson/plugin-kit';
import { isBehindFile, isEmptied } from './disk.ts';
import { same, withoutStep } from './revert.ts';
import type { History, Step } from './steps.ts';

export const WRITTEN = ['restored', 'merged', 'removed'] as const;
export type Outcome = (typeof WRITTEN)[number] | 'unchanged' | 'conflict' | 'in_the_way' | 'no_checkpoint' | 'failed';

export interface Move {
  path: string;
  outcome: Outcome;
  now: FileVersion;
  /** For a file that is left alone, the version from before the first step. */
  wanted: FileVersion;
}

export const isWritten = ({ outcome }: { outcome: Outcome }): boolean => WRITTEN.some((each) => each === outcome);

function moveOf(path: string, steps: Step[], now: FileVersion, workspace: Workspace, scratch: string): Move {
  const first = steps[0]?.before ?? null;
  if (same(now, first)) return { path, outcome: 'unchanged', now, wanted: now };
  let wanted = now;
  for (const step of steps.toReversed()) {
    const earlier = withoutStep(wanted, step, workspace, scratch);
    if (earlier === undefined) return { path, outcome: 'conflict', now, wanted: first };
    wanted = earlier;
  }
  const outcome = same(wanted, now) ? 'unchanged' : !wanted ? 'removed' : same(wanted, first) ? 'restored' : 'merged';
  return { path, outcome, now, wanted };
}

export function movesFor(history: History, workspace: Workspace, scratch: string): Move[] {
  const { root } = workspace;
  const moves = [...history]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([path, steps]): Move => {
      if (!steps) return { path, outcome: 'no_checkpoint', now: null, wanted: null };
      return moveOf(path, steps, versionAt(join(root, path)) ?? null, workspace, scratch);
    });
  // A run may have turned a file into a folder, or a folder into a file. Removals come first, and make room.
  const going = new Set(moves.flatMap(({ path, outcome }) => (outcome === 'removed' ? path : [])));
  const isBlocked = ({ path }: Move): boolean =>
    isBehindFile(root, path, going) || (versionAt(join(root, path)) === undefined && !isEmptied(root, path, going));
  return moves.map((move) => (isWritten(move) && isBlocked(move) ? { ...move, outcome: 'in_the_way' } : move));
}
