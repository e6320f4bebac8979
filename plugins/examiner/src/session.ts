// The commands by which a subagent examines, and the worker answers.
import { touchedPaths } from '@keelson/contracts/kernel';
import { KeelsonError, type OperationContext, type RunControl, type RunView, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { briefOn } from './brief.ts';
import { tryTest } from './challenge.ts';
import { standingIn } from './dispute.ts';
import type { Test } from './input.ts';
import { messages } from './messages.ts';
import { type Challenge, challengesIn, type Records, recordsIn, withChallenges } from './records.ts';
import { type Subject, subjectOf } from './subject.ts';

const MOST_CHALLENGES = 3;

function inHand({ runs, workspace }: OperationContext): { run: RunControl; subject: Subject } {
  const run = runs.current();
  const subject = run && subjectOf(run, workspace);
  if (!run || !subject) throw new KeelsonError(messages.nothingToExamine());
  return { run, subject };
}

/** The subagent that made this call, as the hooks saw it. One that edited the run's files is a worker, and no second agent. */
function examinerIn(run: RunView): string | undefined {
  const calls = run.entries().flatMap((entry) => (entry.type === 'action' ? entry : []));
  const { subagent } = calls.findLast(({ kind, text }) => kind === 'shell' && /\bexamine\b/.test(text ?? '')) ?? {};
  const own = touchedPaths(run.state);
  const isWorker = calls.some(
    (call) => call.subagent === subagent && call.kind === 'edit' && call.paths?.some((path) => own.has(path)),
  );
  return isWorker ? undefined : subagent;
}

/** Records who examined, with the challenges that are left once `taken` are taken back. */
async function settle(run: RunControl, taken: Challenge[], added?: Challenge): Promise<void> {
  const [earlier, caller] = [recordsIn(run).examination, examinerIn(run)];
  if (taken.some(({ isPut }) => isPut || caller !== earlier?.examiner)) throw new KeelsonError(messages.notYours());
  const kept = challengesIn(run).filter(({ id }) => !taken.some((each) => each.id === id));
  if (added && kept.length >= MOST_CHALLENGES) throw new KeelsonError(messages.tooMany({ count: kept.length }));
  const examination = { examiner: earlier?.examiner ?? caller, challenges: added ? [...kept, added] : kept };
  await run.contribute({ records: { examination } satisfies Partial<Records> });
  if (added && run.state.closed) await run.returnTo('Verification', messages.objected());
}

export function brief(context: OperationContext) {
  const { run, subject } = inHand(context);
  return { run: run.state.id, brief: briefOn(subject, context.workspace, 'shell') };
}

export async function handIn(test: Test, context: OperationContext) {
  const { run, subject } = inHand(context);
  const { ending, path, output, challenge } = await tryTest(test, subject, { ...context, run });
  const counts = challenge !== undefined || ending === 'passed';
  const replaced = challengesIn(run).filter((each) => each.path === path);
  if (counts) await settle(run, replaced, challenge);
  return { run: run.state.id, ending, counts, summary: textOf(messages[ending]({ output })) };
}

export async function findNothing(context: OperationContext) {
  const { run } = inHand(context);
  await settle(run, challengesIn(run));
  return { run: run.state.id, summary: textOf(messages.none()) };
}

export async function dispute(why: string, context: OperationContext) {
  const { run } = inHand(context);
  const failing = standingIn(run).filter(({ last }) => !last.passed);
  if (failing.length === 0) throw new KeelsonError(messages.nothingToDispute());
  const given = { why: redact(why).replace(/(?<=[\p{L}\p{N}])$/u, '.'), tree: context.workspace.snapshot() };
  const challenges = challengesIn(run).map((each) => (failing.includes(each) ? { ...each, dispute: given } : each));
  await run.contribute({ records: { ...withChallenges(run, challenges), hasDispute: true } });
  return { run: run.state.id, summary: textOf(messages.disputeRecorded()) };
}
