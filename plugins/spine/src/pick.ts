import { touchedPaths } from '@keelson/contracts/kernel';
import { PlanPacket } from '@keelson/contracts/spine';
import type { OperationContext, RunControl } from '@keelson/plugin-kit';
import { isDone, TERMINAL } from '@keelson/protocol';
import * as z from 'zod/mini';

export const runField = () => z.optional(z.string()).check(z.describe("the run's id, if it is not this session's"));

/** Undefined when the last run is over for good. An agent may still go on with one that it has finished in this turn. */
export function runInHand({ runs }: OperationContext, id: string | undefined): RunControl | undefined {
  if (id) return runs.get(id);
  const run = runs.current();
  const { closed, host } = run?.state ?? {};
  return closed && (host === TERMINAL || closed.verdict === 'answered') ? undefined : run;
}

/** A turn that changed nothing may be asked to finish an earlier one's work, once what stood in its way has been set right. */
export function leftUnverified({ runs, workspace }: OperationContext, run: RunControl): RunControl | undefined {
  if (run.state.touched?.length !== 0 || run.packet(PlanPacket)) return undefined;
  for (const state of run.earlier()) {
    if (!state.touched?.length || state.closed?.verdict === 'answered') continue;
    if (isDone(state.closed?.verdict)) return undefined;
    // Work that was committed or rolled back since is settled.
    const own = touchedPaths(state);
    const stands = !workspace.repository || workspace.status().dirty.some((path) => own.has(path));
    return stands ? runs.get(state.id) : undefined;
  }
  return undefined;
}
