// When runs are pruned without being asked: once a day, and when the state has outgrown its cap.
import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunContext } from '@keelson/plugin-kit';
import { freeBytes, readVersioned, SHARE_OF_FREE_SPACE, writeAtomically } from '@keelson/workspace';
import type { Options } from '../options.ts';

export const HOUR_MS = 3600 * 1000;
export const DAY_MS = 24 * HOUR_MS;
export const MEGABYTE = 2 ** 20;
const VERSION = 1;
/** A host waits only so long for a hook. */
const IN_A_HOOK_MS = 300;
const GROWTH_THAT_COUNTS = 0.05;

/** The first day only starts the clock, so that an upgrade never removes a run for its age at once. */
function isNewDay(runs: string, { surface, now }: RunContext<Options>): boolean {
  const marker = join(runs, '..', `pruned-by-${surface}`);
  const last = statSync(marker, { throwIfNoEntry: false })?.mtimeMs;
  if (now() - (last ?? 0) < DAY_MS) return false;
  writeFileSync(marker, '');
  return last !== undefined;
}

/** Measuring the state looks at each of its files. It cannot have grown much while the disk is as free as it was. */
function mayHaveGrown(runs: string, { options, now }: RunContext<Options>): boolean {
  const [file, free] = [join(runs, '..', 'measured.json'), freeBytes(runs)];
  const last = readVersioned<{ at: number; free: number }>(file, VERSION);
  const cap = Math.min(options.maxMegabytes * MEGABYTE, free * SHARE_OF_FREE_SPACE);
  if (last && now() - last.at < HOUR_MS && Math.abs(last.free - free) < cap * GROWTH_THAT_COUNTS) return false;
  writeAtomically(file, JSON.stringify({ v: VERSION, at: now(), free }));
  return true;
}

/** Old runs wait for a moment when nobody waits for a hook: the end of a command or of a session. A full state does not. */
export async function pruneWhenDue(context: RunContext<Options>, isLeisure: boolean): Promise<void> {
  const { run, options, surface } = context;
  const runs = dirname(run.folder);
  if (!options.autoPrune) return;
  try {
    const isDaily = isLeisure && isNewDay(runs, context);
    if (!isDaily && !mayHaveGrown(runs, context)) return;
    const { pruneRuns, roomOf } = await import('./prune.ts');
    const { used, cap } = roomOf(runs, options);
    if (isDaily || used > cap) pruneRuns(runs, context, surface === 'cli' ? {} : { patienceMs: IN_A_HOOK_MS });
  } catch {
    // Tidying must not degrade a run. `keelson prune` shows the error.
  }
}
