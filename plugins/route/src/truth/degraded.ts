// Work that went on without the owner or the tool that it should have had.

import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import type { Events } from '@keelson/contracts/kernel';
import { CapabilityGapPacket, type DEGRADATION_REASONS, RouteScoreBreakdown } from '@keelson/contracts/route';
import {
  answerTo,
  type Change,
  type Contribution,
  packet,
  type RunContext,
  type RunView,
  type Text,
  textOf,
} from '@keelson/plugin-kit';
import type { Stage } from '@keelson/protocol';
import { fileKind } from '@keelson/workspace';
import { checksOf } from '../circumstances.ts';
import { DegradedModePacket } from '../packets.ts';
import { DEGRADED_CHOICE } from '../records.ts';
import type { Fate } from './families.ts';
import { messages } from './messages.ts';

export type Shortcoming = [reason: (typeof DEGRADATION_REASONS)[number], detail: Text];

export function shortcomingOf(
  run: RunView,
  changes: Change[],
  fates: Fate[],
  dispatched: boolean,
): Shortcoming | undefined {
  const gap = run.packet(CapabilityGapPacket);
  if (gap?.gapDecision === 'blocked_or_needs_approval') return ['tool_limitation', gap.reason];
  // Code has its built-in owners, whatever the request seemed to be about.
  if (gap?.subject && changes.every(({ path }) => fileKind(path) === 'docs'))
    return ['no_matching_owner', messages.noOwner({ subject: gap.subject })];

  // A script that fails has run.
  const blocked = fates.find(({ state, selection }) => state === 'blocked' && selection.kind !== 'script');
  if (blocked) {
    const { name } = blocked.selection;
    return blocked.calls[0]?.outcome === 'refused'
      ? ['permission_blocked', messages.refused({ name })]
      : ['tool_limitation', messages.failed({ name })];
  }
  const { mustDispatch, selected: [owner] = [] } = run.packet(RouteScoreBreakdown) ?? {};
  const { runtime } = run.packet(FetchPacket)?.support ?? {};
  const support = runtime ? (runtime.subagent ?? 'native') : 'unknown';
  const callable = support === 'unknown' ? owner?.callAs : support !== 'unsupported';
  if (!mustDispatch || !owner || callable || dispatched) return undefined;
  return ['tool_limitation', messages.cannotDispatch({ host: run.state.host, name: owner.name })];
}

export async function degrade([reason, why]: Shortcoming, context: RunContext): Promise<Contribution> {
  const { own, project } = await checksOf(context);
  const [detail, unchecked] = [textOf(why), own + project === 0];
  const stages: Stage[] = ['Thinking', 'Execution', 'Review', ...(unchecked ? (['Verification'] as const) : [])];
  const answer = answerTo(context.run, DEGRADED_CHOICE);
  const options = [
    { id: 'accept', label: messages.accept() },
    { id: 'reject', label: messages.reject() },
  ];
  return {
    degraded: messages.degraded({ detail, reason, stages: stages.join(', ') }),
    packets: [
      packet(DegradedModePacket, {
        ...{ degradationReason: reason, detail, stages, publicReadinessState: 'internal-ready' },
        ...{ humanAcceptanceRequired: unchecked, accepted: answer && isAcceptance(answer) },
      }),
    ],
    choices: unchecked
      ? [{ id: DEGRADED_CHOICE, question: messages.acceptQuestion({ detail }), options, deferred: true }]
      : [],
  };
}

const isAcceptance = ({ option, via }: Events['choice.answered']['answer']): boolean =>
  option === 'accept' && via !== 'default';

export function answered({ answer }: Events['choice.answered'], { run }: RunContext): Contribution {
  const mode = run.packet(DegradedModePacket);
  return { packets: mode ? [packet(DegradedModePacket, { ...mode, accepted: isAcceptance(answer) }, 'human')] : [] };
}
