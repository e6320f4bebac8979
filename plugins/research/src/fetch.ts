// The Fetch stage. That a request needs research is a guess, so by default it only starts the watching.

import { isBareDiff, isLane } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import type { Contribution, RunContext } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { messages } from './messages.ts';
import { isEnforced, type Options } from './options.ts';
import { asRecords, knownIn } from './records.ts';

export async function beginResearch(context: RunContext<Options>): Promise<Contribution | undefined> {
  const { run } = context;
  const { researchRequired, decision } = run.packet(TaskClassification) ?? {};
  const known = knownIn(run);
  const wanted = (researchRequired || decision !== undefined) && !isLane(run) && !isBareDiff(run);
  if (!wanted && !known.watching) return undefined;

  const [{ deskOf }, { canRetrieve, packetsOf }] = await Promise.all([
    import('./citations.ts'),
    import('./evidence.ts'),
  ]);
  const desk = deskOf(context, run);
  const packets = packetsOf(desk);
  // No hook sees what a terminal's run reads, so it could never pay what it owed.
  if (!wanted || run.state.host === TERMINAL) return { packets };

  const owed = isEnforced(context) ? (decision ? 'decision' : 'evidence') : undefined;
  const turn = run.state.turn.number;
  const offer = decision ? messages.offerDecision() : messages.offerResearch();
  const demand = decision ? messages.demandDecision() : messages.demandResearch();
  const hint = canRetrieve(desk) ? (owed ? demand : offer) : messages.hintNoRetrieval();
  return {
    packets,
    records: asRecords({ watching: 1, hinted: turn, owed, guarding: owed && true }),
    directions:
      known.hinted === turn || run.packet(PlanPacket)?.outsideFacts?.length || known.plan || known.decision
        ? []
        : [hint],
  };
}

/** What the plan names is no guess. A governed run then owes its evidence, and any other is shown how to give it. */
export async function researchPlanned(context: RunContext<Options>): Promise<Contribution | undefined> {
  const { run } = context;
  const facts = run.packet(PlanPacket)?.outsideFacts?.join('; ');
  const known = knownIn(run);
  if (!facts || run.state.kind !== 'session' || known.named === facts) return undefined;
  const isOwed = context.options.required ?? (isEnforced(context) || run.packet(TaskClassification)?.forced);
  const said = (isOwed ? messages.demandFacts : messages.offerFacts)({ facts });
  return {
    records: asRecords({
      watching: 1,
      named: facts,
      ...(isOwed && { owed: known.owed ?? 'evidence', guarding: true }),
    }),
    directions: known.plan ? [] : [said, messages.planForm()],
  };
}
