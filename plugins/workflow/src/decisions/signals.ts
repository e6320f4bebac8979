// Counts of what a run's record holds, each with the places where it can be looked up.

import { isAbsolute } from 'node:path';
import { waitingChoices } from '@keelson/contracts/choices';
import { WorkerResultPackets } from '@keelson/contracts/dispatch';
import { EvolutionWritebackPacket, ScarPacket } from '@keelson/contracts/evolution';
import { DESTRUCTIVE, ExecutionGatePacket, PLAN_REQUIRED } from '@keelson/contracts/gates';
import { IntentCard, IntentPacket, isClarification, TaskClassification } from '@keelson/contracts/intake';
import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { rollbackIn } from '@keelson/contracts/rollback';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { BusinessFlowBlueprintPacket, DECISION_LANE } from '@keelson/contracts/workflow';
import type { RunView } from '@keelson/plugin-kit';
import { type Entry, isDone, type PacketType, packetName, type Stage } from '@keelson/protocol';
import { fileKind, sensitivity } from '@keelson/workspace';
import { plannedFiles, risksOf } from '../cards/risks.ts';
import { FIX_TRIES, LARGE_PLAN, PAUSE_AFTER, type Sequence } from '../cards/sequence.ts';
import { STALLED_TURNS } from '../concerns.ts';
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
  const ended = (stage: Stage): Signal => logged('stage.ended', (entry) => entry.stage === stage);
  const waiting = (fits: (plugin: string) => boolean): Signal => {
    const ids = state.closed ? [] : waitingChoices(run).flatMap(({ id, plugin }) => (fits(plugin) ? id : []));
    return at(
      seqsOf('choice.asked', ({ choice }) => ids.includes(choice.id)),
      ids.length,
    );
  };
  const edits = (fits: (path: string) => boolean): Signal =>
    logged('action', ({ kind, outcome, paths }) => kind === 'edit' && outcome === 'ok' && paths?.some(fits));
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
  const planned = plannedFiles(run.packet(PlanPacket));
  const code = changed.filter((path) => fileKind(path) === 'code');
  const idle = after(writes.at(-1), prompts);
  const copies = copiesOf(changed, root);
  const isOpen = !state.closed;
  const isFailing = JUDGING_STAGES.some((stage) => state.stages[stage].status === 'blocked');
  const lastFailures = sequence.failures.slice(-1);

  return {
    workAsked,
    workToDo: when(isOpen, workAsked),
    statedGoals: inPacket(IntentPacket, ({ realIntent }) => realIntent.trim() !== ''),
    openQuestions: waiting((plugin) => isClarification({ plugin })),
    openChoices: waiting(() => true),
    questionsAsked: at(dealtAt('clarify')),
    questionsOverLimit: at(dealtAt('clarify').slice(CLARIFY_ROUNDS)),
    gapsSettled: inPacket(IntentCard, ({ dimensions }) => dimensions.filter(({ status }) => status === 'read').length),
    gapsFound: inPacket(IntentCard, ({ dimensions }) => dimensions.length),
    routeJudgments: inPacket(BusinessFlowBlueprintPacket, ({ selected }) => selected[0]?.lane === DECISION_LANE),
    strategyAsked: inPacket(TaskClassification, ({ strategy }) => strategy),
    optionsOffered: at(dealtAt('options')),
    closeRoutes: inPacket(RouteScoreBreakdown, ({ branching }) => branching?.options.length),
    routesAwaitingUser: inPacket(RouteScoreBreakdown, ({ branching }) => branching?.state === 'awaiting_user'),

    heldStages: blocked('Critical', 'Fetch', 'Thinking'),
    blocks: logged('objection', ({ ruling }) => ruling !== 'waived'),
    plannedFiles: inPacket(PlanPacket, () => planned.length),
    plans: inPacket(PlanPacket, () => 1),
    criteria: inPacket(IntentPacket, ({ successCriteria }) => successCriteria.length),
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
    filesOverLimit: ofChanged(run.packet(PlanPacket) ? 0 : Math.max(0, code.length - LARGE_PLAN)),
    shrinksAsked: at(dealtAt('shrink_scope')),

    changedFiles: ofChanged(changed.length),
    sensitiveFiles: ofChanged(changed.filter(sensitivity).length),
    unfinishedFiles: ofChanged(isOpen ? changed.length : 0),
    editsSeen: edits((path) => !isAbsolute(path)),
    writersSeen: at([
      ...seqsOf('action', ({ action, kind }) => action === 'tool.before' && kind !== 'read' && kind !== 'search'),
      ...seqsOf('packet', ({ packet }) => packet.type === WorkerResultPackets.id),
    ]),
    halts: blocked('Execution'),
    interruptions: at(after(dealtAt('execute')[0], dealtAt('risk'))),

    risksRaised: at(dealtAt('risk')),
    risksPutToUser: at(ownRecord(({ held }) => held)),
    risksAhead: when(
      isOpen,
      inPacket(TaskClassification, ({ topics }) => topics?.length),
    ),
    riskSigns: at(
      [...seqsOf('packet', ({ packet }) => packet.type === PlanPacket.id), ...seqsOf('objection', isDestructive)],
      risksOf(run, planned).size + seqsOf('objection', isDestructive).length,
    ),
    choicesAsked: logged('choice.asked'),

    reviewBlocks: blocked('Review'),
    reviewedFiles: inPacket(ReviewPacket, ({ filesReviewed }) => filesReviewed.length),
    reviewsEnded: ended('Review'),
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
    checksFailed: inPacket(VerificationEvidence, (evidence) => evidence.filter(({ blamed }) => blamed).length),
    checkedTrees: inPacket(VerificationPacket, ({ tree }) => tree !== undefined),
    criteriaMet: inPacket(
      VerificationPacket,
      ({ criteria }) => criteria.filter(({ status, check }) => check && status === 'met').length,
    ),
    verifiedEnds: when(isDone(state.closed?.verdict), at(closes.slice(-1))),

    closures: when(!isOpen, at(closes.slice(-1))),
    noticesGiven: logged('notice'),
    userResponses: at([...after(writes[0], [...prompts, ...seqsOf('choice.answered')]), ...seqsOf('waiver')]),
    confirmations: inPacket(VerificationPacket, ({ criteria }) => criteria.filter(({ confirmed }) => confirmed).length),
    criteriaToConfirm: when(
      !isOpen && run.packet(PlanPacket),
      inPacket(VerificationPacket, ({ criteria }) => criteria.filter(({ status }) => status === 'unbound').length),
    ),
    goalsDone: inPacket(VerificationPacket, ({ userGoalDone }) => userGoalDone),

    writebacks: inPacket(EvolutionWritebackPacket, ({ writebackDecision }) => writebackDecision === 'writeback'),
    proposedScars: inPacket(ScarPacket, ({ status }) => status === 'proposed'),
    evolutionsEnded: ended('Evolution'),
    keptInstructions: ofChanged(isDone(state.closed?.verdict) ? changed.filter(isHostFile).length : 0),
    hostFiles: ofChanged(changed.filter(isHostFile).length),
    hostEditsSeen: edits(isHostFile),
    copiesBehind: ofChanged(copies.behind.length),
    copiesInStep: ofChanged(copies.inStep.length),

    rollbacks: at(rollbacks),
    rollbackOffers: at(dealtAt('rollback').filter((seq) => !rollbacks.includes(seq))),
    checkpoints: { value: Number(state.base !== undefined), refs: state.base ? [`tree:${state.base}`] : searched },
    failingChanges: when(state.touched && sequence.failures.length >= FIX_TRIES, ofChanged(changed.length)),
    nudges: at(dealtAt('nudge')),
    idleTurns: at(idle),
    stalledCode: ofChanged(isOpen && idle.length >= STALLED_TURNS ? code.length : 0),
    pauses: at(dealtAt('pause')),
    costlyStreaks: at(sequence.pausesDue),
    costlyCards: at([...dealtAt('execute'), ...dealtAt('risk'), ...dealtAt('rollback')]),
    risksInOneTurn: at(
      after(
        prompts.at(-1),
        ownRecord(({ risks }) => risks),
      ).slice(PAUSE_AFTER - 1),
    ),
    pausesOwed: when(isOpen, at(sequence.pausesDue)),
  } satisfies Record<string, Signal>;
}

export type Signals = ReturnType<typeof signalsOf>;

const isDestructive = ({ block }: Logged<'objection'>): boolean => block.code === DESTRUCTIVE;
const isHostFile = (path: string): boolean => counterpartsOf(path).length > 0;
