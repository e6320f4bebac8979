// `route calls`: what a run selected, and what it really called.
import { KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { columns } from '@keelson/plugin-kit/text';
import { CapabilityInvocationTruthPacket, DegradedModePacket, HostInvocationRequestPacket } from '../packets.ts';
import { messages } from './messages.ts';

export function showCalls(given: string | undefined, { runs }: OperationContext) {
  const id = given ?? runs.latest();
  if (!id) throw new KeelsonError(messages.noRuns());
  const run = runs.get(id);
  const { families = [], realInvocationCoverage = null } = run.packet(CapabilityInvocationTruthPacket) ?? {};
  const { requests = [] } = run.packet(HostInvocationRequestPacket) ?? {};
  const table = columns(families.map(({ family, state, names }) => [family, state, names.join(', ')]));
  const lines =
    families.length > 0
      ? [...table, ...requests.map(({ action }) => messages.request({ action }))]
      : [messages.nothingRecorded({ run: run.state.id })];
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
