import type { OperationContext, RunControl } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { Journal } from '../journal.ts';
import type { Options } from '../options.ts';

export type Call = OperationContext<Options>;

/** The protocol also serves a client that has no hooks, and so no run. */
export function runOf({ runs }: Call): RunControl | undefined {
  try {
    return runs.current();
  } catch (error) {
    if (isKeelsonError(error)) return undefined;
    throw error;
  }
}

export const journalOf = (call: Call): Journal => new Journal(call.project.root, runOf(call)?.state);
