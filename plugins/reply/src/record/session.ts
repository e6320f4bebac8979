import type { RunState } from '@keelson/contracts/kernel';
import type { RunView } from '@keelson/plugin-kit';

/** Each costs the reading of a file. */
const MAX_RUNS = 30;

/** The session's runs before this one, the latest first. */
export function earlierRuns(run: RunView): Readonly<RunState>[] {
  const runs: Readonly<RunState>[] = [];
  for (const state of run.earlier()) if (runs.push(state) === MAX_RUNS) break;
  return runs;
}
