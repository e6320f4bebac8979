// What the `research` commands do.

import { TaskClassification } from '@keelson/contracts/intake';
import type { ReportSection } from '@keelson/contracts/report';
import { EXIT, KeelsonError, type OperationContext, type RunControl, type Text, textOf } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { redact, withoutPassword } from '@keelson/workspace';
import { problemsWithAngles } from './angles.ts';
import { deskOf } from './citations.ts';
import { crossValidate } from './cross-validation.ts';
import { canRetrieve, evidenceOf, packetsOf } from './evidence.ts';
import type { Claim, Plan, Recommendation } from './inputs.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import type { ContentEvidence, CrossValidation } from './packets.ts';
import { asRecords, type Known, knownIn } from './records.ts';
import { decisionItems, evidenceItems } from './sections.ts';

type Call = OperationContext<Options>;

export interface Outcome {
  run: string;
  exitCode: number;
  summary: string;
  contentEvidencePacket: ContentEvidence;
  crossValidationPacket?: CrossValidation;
}

function sessionRun({ runs }: Call): RunControl {
  const run = runs.current();
  if (!run || run.state.host === TERMINAL) throw new KeelsonError(messages.noSession());
  return run;
}

const withoutSecrets = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'string' ? redact(withoutPassword(part)) : part));

async function keep(stated: Known, run: RunControl, context: Call): Promise<void> {
  const records = asRecords({ watching: 1, turn: run.state.turn.number, blocked: null, ...stated });
  await run.contribute({ records, packets: packetsOf(deskOf(context, run, { blocked: undefined, ...stated })) });
}

const linesOf = (items: ReportSection['items']): Text[] =>
  items.flatMap(({ text, detail }) => (detail ? [text, `  ${textOf(detail)}`] : [text]));

const outcomeOf = (run: RunControl, context: Call, exitCode: number, lines: Text[]): Outcome => ({
  run: run.state.id,
  exitCode,
  summary: lines.map(textOf).join('\n'),
  contentEvidencePacket: evidenceOf(deskOf(context, run)),
  crossValidationPacket: knownIn(run).decision?.result,
});

async function block(reason: Text, run: RunControl, context: Call): Promise<Outcome> {
  await keep({ blocked: reason }, run, context);
  // Work that is already done still owes its review and checks, so that run stays open.
  if (!run.state.closed && !run.state.touched?.length) await run.close({ verdict: 'blocked', reason });
  return outcomeOf(run, context, EXIT.waiting, [messages.blocked({ why: reason }), messages.askUser()]);
}

export const giveUp = (why: string, context: Call): Promise<Outcome> =>
  block(withoutSecrets(why), sessionRun(context), context);

export async function statePlan(plan: Plan, context: Call): Promise<Outcome> {
  const problems = problemsWithAngles(plan);
  if (problems.length > 0) throw new KeelsonError(messages.planRefused({ problems: problems.map(textOf).join(' ') }));
  const run = sessionRun(context);
  await keep({ plan: withoutSecrets(plan) }, run, context);
  if (!canRetrieve(deskOf(context, run))) return block(messages.noRetrieval(), run, context);
  return outcomeOf(run, context, EXIT.ok, [messages.planned(), messages.claimsForm()]);
}

export async function stateClaims(claims: Claim[], context: Call): Promise<Outcome> {
  const run = sessionRun(context);
  const count = knownIn(run).plan?.searchAngles.length;
  if (!count) throw new KeelsonError(messages.planFirst());
  const stray = claims.find(({ angle = 1 }) => angle > count);
  if (stray) throw new KeelsonError(messages.noSuchAngle({ claim: stray.claim, count }));
  await keep({ claims: withoutSecrets(claims) }, run, context);
  const evidence = evidenceOf(deskOf(context, run));
  const isEnough = evidence.status === 'sufficient';
  const next = isEnough
    ? messages.enough()
    : evidence.decisionImpactMap.length > 0
      ? messages.notEnough()
      : messages.noImpact();
  return outcomeOf(run, context, isEnough ? EXIT.ok : EXIT.notVerified, [
    ...linesOf(evidenceItems(evidence).slice(1)),
    next,
  ]);
}

export async function stateDecision(given: Recommendation, context: Call): Promise<Outcome> {
  const [run, stated] = [sessionRun(context), withoutSecrets(given)];
  const result = crossValidate(stated, deskOf(context, run));
  await keep({ decision: { stated, result }, guarding: true }, run, context);
  const lines = result.passed
    ? linesOf(decisionItems(result))
    : [
        messages.decisionFalls({ recommendation: stated.recommendation }),
        ...result.failures.map(({ message }) => message),
        messages.repairDecision(),
      ];
  return outcomeOf(run, context, result.passed ? EXIT.ok : EXIT.notVerified, lines);
}

/** Where the research stands, and the form of the next call. */
export function guide(context: Call): Outcome {
  const id = context.runs.latest();
  if (!id) throw new KeelsonError(messages.noSession());
  const run = context.runs.get(id);
  const { plan, decision } = knownIn(run);
  const standing = [
    ...evidenceItems(evidenceOf(deskOf(context, run))),
    ...(decision ? decisionItems(decision.result) : []),
  ];
  const { decision: decides, researchRequired } = run.packet(TaskClassification) ?? {};
  // A request that shows neither need gets both forms.
  const forms = [
    ...(plan || researchRequired || !decides ? [plan ? messages.claimsForm() : messages.planForm()] : []),
    ...(decision || decides || !researchRequired ? [messages.decisionForm()] : []),
  ];
  return outcomeOf(run, context, EXIT.ok, [
    ...linesOf(standing),
    ...(run.state.closed ? [] : forms),
    ...(run.state.closed && standing.length === 0 ? [messages.none()] : []),
  ]);
}
