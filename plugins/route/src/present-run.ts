import { isKeelsonError, type RunControl, type Runs } from '@keelson/plugin-kit';

/** For a command that also works with no run. From a terminal, beside several open sessions, it joins none. */
export function presentRun(runs: Runs): RunControl | undefined {
  try {
    return runs.current();
  } catch (error) {
    if (isKeelsonError(error)) return undefined;
    throw error;
  }
}
