// In Review: was the route that Thinking chose the one that was taken?

import { isBareDiff, isLane } from '@keelson/contracts/dispatch';
import { RouteScoreBreakdown, type Selection } from '@keelson/contracts/route';
import { type Contribution, type Finding, packet, type RunContext, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { reviewCustomizations } from './creation/customization.ts';
import { CapabilityInvocationTruthPacket, HostInvocationRequestPacket, ProjectCustomizationPacket } from './packets.ts';
import { callsIn } from './truth/calls.ts';
import { degrade, shortcomingOf } from './truth/degraded.ts';
import { fatesOf, truthOf } from './truth/families.ts';
import { messages } from './truth/messages.ts';

function actionFor({ kind, name, path, callAs }: Selection): Message {
  if (kind === 'script') return messages.runScript({ name });
  if (kind === 'mcp') return messages.callServer({ name });
  if (!callAs && path.startsWith('builtin:')) return messages.installAgents({ name });
  if (!callAs) return messages.readDefinition({ path });
  return kind === 'agent' ? messages.callAgent({ name: callAs }) : messages.callSkill({ kind, name: callAs });
}

export async function review(context: RunContext): Promise<Contribution> {
  const { run } = context;
  if (isBareDiff(run) || isLane(run)) return {};
  const [calls, changes] = [callsIn(run), run.state.base ? run.changes() : []];
  const fates = fatesOf(run, calls);
  const requests = fates
    .filter(({ state, owed }) => state === 'selected_not_invoked' && owed)
    .map(({ selection }) => ({
      family: selection.kind,
      name: selection.name,
      action: textOf(actionFor(selection)),
      evidence: textOf(messages.evidence()),
    }));

  const dispatched = fates[0]?.state === 'invoked' || calls.some(({ subagent, kind }) => subagent && kind === 'edit');
  const shortcoming = changes.length > 0 ? shortcomingOf(run, changes, fates, dispatched) : undefined;
  const degraded = shortcoming && (await degrade(shortcoming, context));
  const shirked = run.packet(RouteScoreBreakdown)?.mustDispatch && changes.length > 0 && !dispatched && !shortcoming;
  const agent = fates[0]?.selection.callAs;
  const undispatched: Finding[] =
    shirked && agent ? [{ code: 'not_dispatched', severity: 'high', message: messages.notDispatched({ agent }) }] : [];
  const { customizations, findings } = await reviewCustomizations(changes, context);
  return {
    ...degraded,
    packets: [
      packet(CapabilityInvocationTruthPacket, truthOf(run, calls, fates), 'observed'),
      ...(requests.length > 0 ? [packet(HostInvocationRequestPacket, { requests })] : []),
      ...(customizations.length > 0 ? [packet(ProjectCustomizationPacket, { customizations })] : []),
      ...(degraded?.packets ?? []),
    ],
    findings: [...undispatched, ...findings],
  };
}
