import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunContext } from '@keelson/plugin-kit';
import type { Options } from '../options.ts';

export const DAY_MS = 24 * 3600 * 1000;
/** A host waits only so long for the hook that ends a session. */
const IN_A_HOOK_MS = 300;

/** From a command, which has taken seconds already, or as a session ends: never while the user waits for a hook. */
export async function pruneDaily(context: RunContext<Options>): Promise<void> {
  const { run, options, surface, now } = context;
  const runs = dirname(run.folder);
  const marker = join(runs, '..', `pruned-by-${surface}`);
  const last = statSync(marker, { throwIfNoEntry: false })?.mtimeMs;
  if (!options.autoPrune || now() - (last ?? 0) < DAY_MS) return;
  try {
    writeFileSync(marker, '');
    // The first day only starts the clock, so that an upgrade never removes a run at once.
    if (last !== undefined)
      (await import('./prune.ts')).pruneRuns(runs, context, surface === 'cli' ? {} : { until: now() + IN_A_HOOK_MS });
  } catch {
    // Tidying must not degrade a run. `keelson prune` shows the error.
  }
}
