// The commands that look at a run after it has closed.

import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { KeelsonError, type OperationContext, packet, type RunControl } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { keepReceipt, receiptOf, receiptText } from '../closing.ts';
import { CONFIRMED, isGoalDone, judgeCriteria } from '../judge/criteria.ts';
import { messages } from '../messages.ts';
import type { Readiness } from '../output/readiness.ts';
import { factsOf } from '../ready/facts.ts';
import { publicReadiness } from '../ready/scores.ts';
import type { Envelope } from '../receipt/envelope.ts';
import { messages as receiptMessages } from '../receipt/messages.ts';
import { writeOutput } from './files.ts';

const RUNS_SEARCHED = 200;

const hasFinished = (run: RunControl): boolean => !!run.state.closed?.tree && !!run.packet(VerificationPacket)?.tree;

/** The run that is named, or else the latest that closed with a verification. */
function finishedRun({ runs }: OperationContext, named: string | undefined) {
  const id =
    named ??
    runs
      .ids()
      .slice(0, RUNS_SEARCHED)
      .find((candidate) => hasFinished(runs.get(candidate)));
  if (id === undefined) throw new KeelsonError(messages.noRun());
  const run = runs.get(id);
  const verification = run.packet(VerificationPacket);
  if (!verification || !hasFinished(run)) throw new KeelsonError(messages.runHasNoVerification({ run: run.state.id }));
  return { run, verification };
}

/** Judged against the files as they are now, so a later edit ends it. */
export function ready(input: { run?: string }, context: OperationContext): Readiness {
  const { run, verification } = finishedRun(context, input.run);
  const { criteria, userGoalDone, grade, warnings = [] } = verification;
  const scores = publicReadiness(factsOf(run, context.workspace, context.workspace.snapshot()));
  return { run: run.state.id, ...scores, userGoalDone, grade, criteria, warnings };
}

export async function confirm(input: { criterion: number; reason: string; run?: string }, context: OperationContext) {
  const { run, verification } = finishedRun(context, input.run);
  const chosen = verification.criteria[input.criterion - 1];
  if (!chosen || chosen.check) {
    throw new KeelsonError(messages.noSuchCriterion({ run: run.state.id, number: input.criterion }));
  }
  await run.contribute({ waivers: [{ code: CONFIRMED, subject: chosen.text, reason: redact(input.reason) }] });
  const criteria = judgeCriteria(verification.criteria, run.packet(VerificationEvidence) ?? [], run.state.waivers);
  const userGoalDone = isGoalDone({ ...verification, criteria });
  await run.contribute({ packets: [packet(VerificationPacket, { ...verification, criteria, userGoalDone })] });
  keepReceipt(run, context);
  return { run: run.state.id, text: chosen.text, userGoalDone };
}

export function exportReceipt(
  input: { run?: string; out?: string },
  context: OperationContext,
): Envelope | { run: string; file: string } {
  const { run, verification } = finishedRun(context, input.run);
  const { id } = run.state;
  if (!context.runs.verify(id).ok) throw new KeelsonError(receiptMessages.damagedLog({ run: id }));
  const envelope = receiptOf(run, verification, context);
  if (input.out === undefined) return envelope;
  writeOutput(input.out, receiptText(envelope));
  return { run: id, file: input.out };
}
