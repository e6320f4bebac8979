// `route calls`: what a run selected, and what it really called.

import { KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { columns } from '@keelson/plugin-kit/text';
import { DegradedModePacket } from '../packets.ts';
import { callsIn } from './calls.ts';
import { fatesOf, requestsOf, truthOf } from './families.ts';
import { messages } from './messages.ts';

export function showCalls(given: string | undefined, { runs }: OperationContext) {
  const id = given ?? runs.latest();
  if (!id) throw new KeelsonError(messages.noRuns());
  const run = runs.get(id);
  const calls = callsIn(run);
  const fates = fatesOf(run, calls);
  const [{ families, realInvocationCoverage }, requests] = [truthOf(run, calls, fates), requestsOf(fates)];
  const table = columns(families.map(({ family, state, names }) => [family, state, names.join(', ')]));
  const lines = [...table, ...requests.map(({ action }) => messages.request({ action }))];
  const degradedMode = run.packet(DegradedModePacket) ?? null;
  return {
    run: run.state.id,
    families,
    realInvocationCoverage,
    requests,
    degradedMode,
    summary: lines.map(textOf).join('\n'),
  };
}
