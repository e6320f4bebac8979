// The rollbacks of a run that have not been undone, oldest first. Each is a folder in the run's, and goes when that does.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { KeelsonError, type RunView, type Workspace } from '@keelson/plugin-kit';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import { type FileVersion, WriteJournal } from '@keelson/workspace/write-journal';
import { messages } from './messages.ts';
import type { Entries } from './staged.ts';

const VERSION = 1;
const STACK = 'rollbacks';
const STATE = 'rollback.json';

export interface Rollback {
  folder: string;
  at: string;
  /** How many lines the run's own journal had. */
  through: number;
  /** The files that it took out and that are not back yet. Absent if it was killed while it wrote. */
  out?: string[];
  /** It also took out what may have been someone else's. */
  all?: boolean;
  /** The entries of git's index that it changed, as they were. */
  staged?: Entries;
}

const save = ({ folder, ...state }: Rollback): void =>
  writeAtomically(join(folder, STATE), JSON.stringify({ v: VERSION, ...state }));

function numbersIn(run: RunView): number[] {
  const stack = join(run.folder, STACK);
  const names = existsSync(stack) ? readdirSync(stack).filter((name) => /^\d+$/.test(name)) : [];
  return names.map(Number).sort((one, other) => one - other);
}

export function rollbacksOf(run: RunView): Rollback[] {
  return numbersIn(run).flatMap((number) => {
    const folder = join(run.folder, STACK, String(number));
    const file = join(folder, STATE);
    // Without the file, it was killed before it changed anything.
    if (!existsSync(file)) return [];
    const state = readVersioned<Omit<Rollback, 'folder'>>(file, VERSION);
    if (!state) throw new KeelsonError(messages.newerFormat({ file }));
    const { at, through, out, all, staged } = state;
    return [{ folder, at, through, out, all, staged }];
  });
}

export function begin(
  run: RunView,
  workspace: Workspace,
  about: Pick<Rollback, 'at' | 'all' | 'staged'>,
  writes: { path: string; now: FileVersion; wanted: FileVersion }[],
): Rollback {
  const folder = join(run.folder, STACK, String((numbersIn(run).at(-1) ?? 0) + 1));
  new WriteJournal(folder, workspace).add(
    writes.flatMap(({ path, now, wanted }) => [
      { call: '', path, when: 'before', version: now },
      { call: '', path, when: 'after', version: wanted },
    ]),
  );
  const rollback = { folder, ...about, through: new WriteJournal(run.folder, workspace).lines().length };
  save(rollback);
  return rollback;
}

export function settle(rollback: Rollback, out: string[]): void {
  if (out.length > 0) save({ ...rollback, out });
  else {
    rmSync(join(rollback.folder, STATE));
    rmSync(rollback.folder, { recursive: true, force: true });
  }
}

/** By path: the lines of the run's journal before this one have been taken out already. */
export const alreadyOut = (rollbacks: Rollback[]): Map<string, number> =>
  new Map(rollbacks.flatMap(({ out = [], through }) => out.map((path) => [path, through])));
