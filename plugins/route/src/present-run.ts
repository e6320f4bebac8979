import type { Runs } from '@keelson/contracts/kernel';
import type { RunControl } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';

/** For a command that also works with no run. From a terminal, beside several open sessions, it joins none. */
export function presentRun(runs: Runs): RunControl | undefined {
  try {
    return runs.current();
  } catch (error) {
    if (isKeelsonError(error)) return undefined;
    throw error;
  }
}
