import { isBareDiff, isLane, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { IntentCard, IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { type Plan, PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, type DataOf, packet, type RunContext, type RunView, textOf } from '@keelson/plugin-kit';
import { sensitivity } from '@keelson/workspace';
import { clarify } from './clarity.ts';
import { type Classification, classify, type Path } from './classify.ts';
import { parse } from './clauses.ts';
import { messages, statements } from './messages.ts';
import type { Options } from './options.ts';
import { recordsIn } from './records.ts';
import { type Request, requestAfter } from './request.ts';
import { unanchoredTopics } from './unanchored.ts';

const CRITICAL_FETCH_LOOP_MAX = 3;
const PATHS: Path[] = ['fast_path', 'standard_path', 'regulated_path'];

export async function critical(context: RunContext<Options>): Promise<Contribution> {
  const { run, options } = context;
  const { turn, touched = [] } = run.state;
  const plan = run.packet(PlanPacket);
  const order = run.packet(WorkOrderPacket);
  const { heard, unclear: stated = [] } = recordsIn(run);
  const setting = { discussed: () => discussedBefore(run), ordered: order && messages.ordered() };
  // A run's opening request needs no record, since its words are in the log and come to the same again.
  const isOpening = turn.number <= 1 && turn.prompt === run.state.request;
  const isNews = !isOpening && heard?.turn !== turn.number;
  const standing = heard?.request ?? (await requestAfter(run.state.request, { ...setting, underWay: false }));
  const underWay = touched.length > 0 || plan !== undefined;
  const request = isNews ? await requestAfter(turn.prompt, { ...setting, standing, underWay }) : standing;

  const changed = touched.map(({ path }) => path);
  const classification = await inLightOf(request.classification, changed, plan);
  const { path, reasons } = classification;
  const intent = intentOf(request, path, plan, order?.checks ?? []);
  // A worker has nobody to ask, and a plan given on the command line has said it all.
  const guessed = isLane(run) || isBareDiff(run) || (order && plan) ? [] : (request.gaps ?? []);
  const loopMax = options.criticalFetchLoopMax ?? CRITICAL_FETCH_LOOP_MAX;
  const clarity =
    guessed.length + stated.length > 0 ? clarify(request.goal, { guessed, stated }, loopMax, context) : undefined;
  if (clarity) {
    intent.successCriteria = [...intent.successCriteria, ...clarity.criteria.map((text) => ({ text }))];
    intent.nonGoals = [...intent.nonGoals, ...clarity.nonGoals];
    if (clarity.choice) intent.blockingUnknowns = [...intent.blockingUnknowns, textOf(clarity.choice.question)];
  }
  intent.unanchored = loopMax > 0 && !clarity ? await unanchoredTopics(request, context) : undefined;
  return {
    directions: intent.unanchored && run.state.returns.length === 0 ? [statements.judge()] : [],
    packets: [
      packet(IntentPacket, intent),
      packet(TaskClassification, classification),
      ...(clarity ? [packet(IntentCard, clarity.card)] : []),
    ],
    choices: clarity?.choice && [clarity.choice],
    records: isNews ? { heard: { turn: turn.number, request } } : undefined,
    note: path === 'regulated_path' ? messages.regulated({ why: reasons[0] ?? '' }) : messages[path](),
  };
}

function discussedBefore(run: RunView): string | undefined {
  const [before] = run.earlier();
  if (before?.closed?.verdict !== 'answered') return undefined;
  return (before.packets[IntentPacket.id]?.data as DataOf<typeof IntentPacket> | undefined)?.realIntent;
}

/** Facts outrank the guess from the user's words, and only ever raise the path. */
async function inLightOf(guess: Classification, changed: string[], plan: Plan | undefined): Promise<Classification> {
  let result = guess;
  const raise = (path: Path, reason: string, topics: Classification['topics'] = []): void => {
    if (topics.length > 0) result = { ...result, topics: [...new Set([...(result.topics ?? []), ...topics])] };
    if (PATHS.indexOf(path) > PATHS.indexOf(result.path)) {
      result = { ...result, path, reasons: [reason, ...guess.reasons] };
    }
  };
  const planned = [
    ...(plan?.files.map(({ path }) => path) ?? []),
    ...(plan?.tasks?.flatMap(({ files }) => files) ?? []),
  ];
  for (const [paths, how] of [
    [changed, 'changed'],
    [planned, 'planned'],
  ] as const) {
    for (const path of paths) {
      const topic = sensitivity(path);
      if (topic) raise('regulated_path', textOf(messages[`${how}Sensitive`]({ path, topic })), [topic]);
      else raise('standard_path', textOf(messages[how]({ path })));
    }
  }
  if (!plan) return result;
  const outcome = classify(await parse(plan.outcome), messages.planStands());
  raise(outcome.path, outcome.reasons[0] ?? '', outcome.topics);
  if (plan.outsideFacts?.length) result = { ...result, researchRequired: true };
  const independent = plan.tasks?.filter(({ dependsOn }) => !dependsOn?.length).length ?? 0;
  return independent < 2 ? result : { ...result, fanOut: true };
}

function intentOf(request: Request, path: Path, plan: Plan | undefined, checks: string[]): DataOf<typeof IntentPacket> {
  const ordered = checks
    .filter((check) => !plan?.criteria.some((criterion) => criterion.check === check))
    .map((check) => ({ text: `\`${check}\` passes`, check }));
  if (plan) {
    return {
      realIntent: plan.outcome,
      successCriteria: [...plan.criteria, ...ordered],
      nonGoals: [...new Set([...(plan.nonGoals ?? []), ...request.nonGoals])],
      blockingUnknowns: plan.unknowns ?? [],
      source: 'plan',
    };
  }
  // No check is ever taken from a prompt: Verification would run it.
  const stated = (request.criteria.length > 0 ? request.criteria : [request.goal]).filter(Boolean);
  const inWords = path === 'fast_path' ? [] : stated.map((text) => ({ text }));
  return {
    realIntent: request.goal,
    successCriteria: ordered.length > 0 ? ordered : inWords,
    nonGoals: request.nonGoals,
    blockingUnknowns: [],
    source: 'request',
  };
}
