// The agent has read the task and the code, and the ranking only the words. So it may overrule, with a reason.

import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { messages } from './messages.ts';
import { OwnerDiscoveryPacket } from './packets.ts';

export async function pick(
  { name, why, run: id }: { name: string; why: string; run?: string },
  { runs }: OperationContext,
) {
  const run = id ? runs.get(id) : runs.current();
  const candidates = run?.packet(OwnerDiscoveryPacket)?.candidates ?? [];
  if (!run || run.state.closed || candidates.length === 0) throw new KeelsonError(messages.nothingRouted());
  const candidate = candidates.find((each) => each.name === name || name.endsWith(`:${each.name}`));
  if (!candidate) {
    throw new KeelsonError(messages.notInFirstFive({ name, names: candidates.map((each) => each.name).join(', ') }));
  }
  const state = run.packet(RouteScoreBreakdown)?.branching?.state;
  if (state === 'user_choice' || state === 'awaiting_user') throw new KeelsonError(messages.usersChoice());

  await run.contribute({ records: { picked: { kind: candidate.kind, name: candidate.name, why: redact(why) } } });
  await run.returnTo('Thinking', messages.picked({ name }));
  await run.advance('Thinking');
  const { owner = null, weapon = null, score = 0, advice = [] } = run.packet(RouteScoreBreakdown) ?? {};
  const lines = [...(owner ? [textOf(messages.owner(owner))] : []), ...advice];
  return { run: run.state.id, owner: owner?.name ?? null, weapon, score, brief: lines.join('\n') };
}
