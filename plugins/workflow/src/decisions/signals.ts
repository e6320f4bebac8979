// Counts of what a run's record holds, each with the places where it can be looked up.

import { waitingChoices } from '@keelson/contracts/choices';
import { WorkerResultPackets } from '@keelson/contracts/dispatch';
import { EvolutionWritebackPacket, ScarPacket } from '@keelson/contracts/evolution';
import { ExecutionGatePacket, PLAN_REQUIRED } from '@keelson/contracts/gates';
import { IntentCard, isClarification, TaskClassification } from '@keelson/contracts/intake';
import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { rollbackIn } from '@keelson/contracts/rollback';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import type { RunView } from '@keelson/plugin-kit';
import { type Entry, isDone, type PacketType, packetName, type Stage } from '@keelson/protocol';
import { fileKind, sensitivity } from '@keelson/workspace';
import { FIX_TRIES, type Sequence } from '../cards/sequence.ts';
import { type Card, JUDGING_STAGES, PLUGIN, recordsIn, type Updates } from '../records.ts';
import { copiesOf, counterpartsOf } from './mirrors.ts';

/** A null value: the plugin that would know is off. */
export interface Signal {
  value: number | null;
  refs: string[];
}

type Logged<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

const MOST_REFS = 3;
const CLARIFY_ROUNDS = 2;

export function signalsOf(run: RunView, root: string, entries: Entry[], sequence: Sequence) {
  const { state } = run;
  const searched = [`log:${entries[0]?.seq ?? 0}-${entries.at(-1)?.seq ?? 0}`];
  const at = (seqs: number[], value = seqs.length): Signal => ({
    value,
    refs: value > 0 && seqs.length > 0 ? seqs.slice(-MOST_REFS).map((seq) => `log:${seq}`) : searched,
  });
  const seqsOf = <Type extends Entry['type']>(type: Type, fits: (entry: Logged<Type>) => unknown = () => true) =>
    entries.flatMap((entry) => (entry.type === type && fits(entry as Logged<Type>) ? entry.seq : []));
  const logged = <Type extends Entry['type']>(type: Type, fits?: (entry: Logged<Type>) => unknown): Signal =>
    at(seqsOf(type, fits));
  const inPacket = <Data>(type: PacketType<Data>, count: (data: Data) => number | boolean | undefined): Signal => {
    if (state.packets[type.id]?.status === 'not_required') return { value: null, refs: [] };
    const data = run.packet(type);
    return data === undefined ? at([]) : { value: Number(count(data) ?? 0), refs: [`packet:${packetName(type.id)}`] };
  };
  const dealtAt = (card: Card): number[] => sequence.deals.flatMap((deal) => (deal.card === card ? deal.seq : []));
  const blocked = (...stages: Stage[]): Signal => {
    const now = stages.filter((stage) => state.stages[stage].status === 'blocked');
    return at(
      now.flatMap((stage) => seqsOf('stage.ended', (ended) => ended.stage === stage).slice(-1)),
      now.length,
    );
  };
  const waiting = (fits: (plugin: string) => boolean): Signal => {
    const ids = state.closed ? [] : waitingChoices(run).flatMap(({ id, plugin }) => (fits(plugin) ? id : []));
    return at(
      seqsOf('choice.asked', ({ choice }) => ids.includes(choice.id)),
      ids.length,
    );
  };
  const ownRecord = (fits: (values: Updates) => unknown): number[] =>
    seqsOf('records', ({ plugin, values }) => plugin === PLUGIN && fits(values));

  const writes = seqsOf('touched', ({ paths }) => paths.length > 0);
  const results = run.packet(WorkerResultPackets) ?? [];
  const changed = [
    ...new Set([
      ...(state.touched ?? []).map(({ path }) => path),
      ...results.flatMap(({ fileCompletionList }) => fileCompletionList.map(({ path }) => path)),
      ...(run.packet(ReviewPacket)?.filesReviewed ?? []),
    ]),
  ];
  const ofChanged = (count: number): Signal =>
    state.touched ? at(writes, count) : inPacket(WorkerResultPackets, () => count);
  const when = (holds: unknown, signal: Signal): Signal => (holds ? signal : at([]));
  const after = (seq: number | undefined, seqs: number[]): number[] => seqs.filter((each) => each > (seq ?? Infinity));

  const failures = dealtAt('fix');
  const prompts = seqsOf('action', ({ action }) => action === 'prompt');
  const retries = inPacket(WorkerResultPackets, (all) => all.filter(({ attempt }) => attempt > 1).length);
  const repairs = after(failures[0], [...dealtAt('execute'), ...seqsOf('waiver')]);
  const rollbacks = seqsOf('records', (entry) => rollbackIn(entry)?.undone === false);
  const closes = seqsOf('run.closed', ({ verdict }) => verdict !== 'answered');
  const workAsked = inPacket(TaskClassification, ({ path }) => path !== 'fast_path');
  const copies = copiesOf(changed, root);
  const isOpen = !state.closed;
  const isFailing = JUDGING_STAGES.some((stage) => state.stages[stage].status === 'blocked');
  const lastFailures = sequence.failures.slice(-1);

  return {
    workAsked,
    workToDo: when(isOpen, workAsked),
    openQuestions: waiting((plugin) => isClarification({ plugin })),
    openChoices: waiting(() => true),
    questionsAsked: at(dealtAt('clarify')),
    questionsOverLimit: at(dealtAt('clarify').slice(CLARIFY_ROUNDS)),
    gapsSettled: inPacket(IntentCard, ({ dimensions }) => dimensions.filter(({ status }) => status === 'read').length),
    routeJudgments: inPacket(BusinessFlowBlueprintPacket, ({ planFirst }) => planFirst !== undefined),
    optionsOffered: at(dealtAt('options')),
    closeRoutes: inPacket(RouteScoreBreakdown, ({ branching }) => branching?.options.length),

    heldStages: blocked('Critical', 'Fetch', 'Thinking'),
    plans: inPacket(PlanPacket, () => 1),
    plansOwed: when(
      isOpen && workAsked.value && !run.packet(PlanPacket),
      inPacket(
        ExecutionGatePacket,
        ({ route }) =>
          route === PLAN_REQUIRED ||
          state.lastBlock?.block.code === PLAN_REQUIRED ||
          Boolean(recordsIn(run).told?.includes('lanes')),
      ),
    ),
    plannedTasks: inPacket(PlanPacket, ({ tasks = [] }) => (tasks.length > 1 ? tasks.length : 0)),
    shrinksAsked: at(dealtAt('shrink_scope')),

    changedFiles: ofChanged(changed.length),
    changedCode: ofChanged(changed.filter((path) => fileKind(path) === 'code').length),
    sensitiveFiles: ofChanged(changed.filter(sensitivity).length),
    unfinishedFiles: ofChanged(isOpen ? changed.length : 0),
    halts: blocked('Execution'),
    interruptions: at(after(dealtAt('execute')[0], dealtAt('risk'))),

    risksRaised: at(dealtAt('risk')),
    risksPutToUser: at(ownRecord(({ held }) => held)),
    risksAhead: when(
      isOpen,
      inPacket(TaskClassification, ({ topics }) => topics?.length),
    ),

    reviewBlocks: blocked('Review'),
    reviewedFiles: inPacket(ReviewPacket, ({ filesReviewed }) => filesReviewed.length),
    metaReviewBlocks: blocked('Meta-Review'),
    reviewChecks: when(
      run.packet(ReviewPacket)?.filesReviewed.length !== 0,
      inPacket(MetaReviewPacket, ({ checks }) => checks.length),
    ),

    failedTries: at(failures),
    failedTooOften: at(sequence.failures.slice(FIX_TRIES - 1)),
    failuresToRepair: when(isOpen && isFailing, at(lastFailures)),
    failuresLeft: when(!isOpen && !isDone(state.closed?.verdict), at(lastFailures)),
    repairs: at(repairs),
    workerRetries: retries,

    verifyBlocks: blocked('Verification'),
    checksRun: inPacket(VerificationEvidence, (evidence) => evidence.length),
    earlierChecks: when(
      lastFailures.length > 0,
      logged('packet', ({ packet }) => packet.type === VerificationEvidence.id),
    ),

    closures: when(!isOpen, at(closes.slice(-1))),
    userResponses: at([...after(writes[0], [...prompts, ...seqsOf('choice.answered')]), ...seqsOf('waiver')]),
    confirmations: inPacket(VerificationPacket, ({ criteria }) => criteria.filter(({ confirmed }) => confirmed).length),
    criteriaToConfirm: when(
      !isOpen && run.packet(PlanPacket),
      inPacket(VerificationPacket, ({ criteria }) => criteria.filter(({ status }) => status === 'unbound').length),
    ),

    writebacks: inPacket(EvolutionWritebackPacket, ({ writebackDecision }) => writebackDecision === 'writeback'),
    proposedScars: inPacket(ScarPacket, ({ status }) => status === 'proposed'),
    hostFiles: ofChanged(changed.filter(isHostFile).length),
    copiesBehind: ofChanged(copies.behind.length),
    copiesInStep: ofChanged(copies.inStep.length),

    rollbacks: at(rollbacks),
    rollbackOffers: at(dealtAt('rollback').filter((seq) => !rollbacks.includes(seq))),
    nudges: at(dealtAt('nudge')),
    pauses: at(dealtAt('pause')),
    costlyStreaks: at(sequence.pausesDue),
    pausesOwed: when(isOpen, at(sequence.pausesDue)),
  } satisfies Record<string, Signal>;
}

export type Signals = ReturnType<typeof signalsOf>;

const isHostFile = (path: string): boolean => counterpartsOf(path).length > 0;
