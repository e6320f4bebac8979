// In Review: was the route that Thinking chose the one that was taken?

import { isLane } from '@keelson/contracts/dispatch';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { type Contribution, type Finding, packet, type RunContext } from '@keelson/plugin-kit';
import { reviewCustomizations } from './creation/customization.ts';
import { CapabilityInvocationTruthPacket, ProjectCustomizationPacket } from './packets.ts';
import { isCompact } from './question.ts';
import { callsIn } from './truth/calls.ts';
import { degrade, shortcomingOf } from './truth/degraded.ts';
import { CALLABLE, fatesOf, truthOf } from './truth/families.ts';
import { messages } from './truth/messages.ts';

export async function review(context: RunContext): Promise<Contribution> {
  const { run } = context;
  if (isLane(run)) return {};
  const [calls, changes] = [callsIn(run), run.state.base ? run.changes() : []];
  const fates = fatesOf(run, calls);
  const truth = truthOf(run, calls, fates);
  // With nothing installed selected or called, there is nothing for later runs to learn, and `route calls` works the rest out on request.
  const isNews =
    !isCompact(run) ||
    fates.some(({ selection }) => !selection.path.startsWith('builtin:')) ||
    truth.families.some(({ family, state }) => CALLABLE.includes(family) && state === 'invoked');

  const dispatched = calls.some(({ subagent, kind, outcome, uses }) =>
    subagent ? kind === 'edit' : (kind === 'subagent' || uses?.kind === 'agent') && outcome === 'ok',
  );
  const shortcoming = changes.length > 0 ? shortcomingOf(run, changes, fates, dispatched) : undefined;
  const degraded = shortcoming && (await degrade(shortcoming, context));
  const shirked = run.packet(RouteScoreBreakdown)?.mustDispatch && changes.length > 0 && !dispatched && !shortcoming;
  const undispatched: Finding[] = shirked
    ? [{ code: 'not_dispatched', severity: 'high', message: messages.notDispatched() }]
    : [];
  const { customizations, findings } = await reviewCustomizations(changes, context);
  return {
    ...degraded,
    packets: [
      ...(isNews ? [packet(CapabilityInvocationTruthPacket, truth, 'observed')] : []),
      ...(customizations.length > 0 ? [packet(ProjectCustomizationPacket, { customizations })] : []),
      ...(degraded?.packets ?? []),
    ],
    findings: [...undispatched, ...findings],
  };
}
