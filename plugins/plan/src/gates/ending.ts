// A turn, or a run, does not end on an unknown. In strict mode, nor with open items.

import { isBareDiff, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import type { ActionOf, Contribution, Objection } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { enforces, type InRun } from '../options.ts';
import { isPlanning } from '../places.ts';
import type { Editor } from '../survey.ts';
import { unknowns } from './calls.ts';
import { plannedUnknown } from './planned.ts';
import { recordsIn, standing } from './standing.ts';

const NAMED_ITEMS = 3;

const isPaused = (context: InRun): boolean => recordsIn(context).paused === context.run.state.turn.number;

/** Yesterday's plan does not hold up the answer to today's question. */
function isAtWork(context: InRun): boolean {
  const { turn, touched = [] } = context.run.state;
  const isQuestion = context.run.packet(TaskClassification)?.path === 'fast_path';
  return (
    !isQuestion ||
    turn.blocked ||
    recordsIn(context).engaged === turn.number ||
    touched.some((file) => file.turn === turn.number)
  );
}

export function keepOpenWhenPaused(context: InRun): Contribution | undefined {
  const { question = '' } = recordsIn(context);
  return isPaused(context) ? { keepOpen: true, notices: [messages.asks({ question })] } : undefined;
}

export async function objectionToStop(stop: ActionOf<'stop'>, context: InRun): Promise<Objection | undefined> {
  const { closed, lastBlock, turn } = context.run.state;
  const halted = lastBlock?.ruling === 'halt' && lastBlock.at >= turn.startedAt;
  const gaveUp = closed?.verdict === 'blocked';
  if (stop.subagent || stop.backgroundWork || halted || gaveUp || isPaused(context) || !isAtWork(context))
    return undefined;
  const ledger = await standing(context, 'person', true);
  const allowedNextAction = messages.orPause();
  const unknown = unknowns(ledger);
  if (unknown) return { ...unknown, allowedNextAction };

  const { broken, workable, file } = ledger.prd;
  if (!enforces(context, 'emptyPrd') || closed?.verdict === 'partial') return undefined;
  if (broken) return { code: 'prd_unreadable', message: broken, repairAction: messages.mendFile({ file }) };
  if (workable[0] === undefined) return undefined;
  return {
    code: 'open_items',
    // Progress makes it another reason, so only stops with nothing done between them add up.
    subject: String(workable.length),
    message: messages.openItems({ file, count: workable.length, ids: workable.slice(0, NAMED_ITEMS).join(', ') }),
    repairAction: messages.finishItem({ id: workable[0] }),
    allowedNextAction,
  };
}

async function unknownsInFile(context: InRun, editor: Editor): Promise<Objection | undefined> {
  return isPlanning(context.project.root) ? unknowns(await standing(context, editor, true)) : undefined;
}

/** `keelson run` starts no worker on an unknown. `keelson check` only judges a diff. */
export async function beforeWorkers(context: InRun): Promise<Objection | undefined> {
  const { run } = context;
  if (!run.packet(WorkOrderPacket) || isBareDiff(run)) return undefined;
  // A plan that a model drafted has nobody to settle its unknowns, so the closure names them.
  const isGiven = run.state.packets[PlanPacket.id]?.origin === 'human';
  return (await unknownsInFile(context, 'person')) ?? (isGiven ? plannedUnknown(run) : undefined);
}

/** A script can write where no gate saw it coming, so a finish asks again. */
export async function beforeReview(context: InRun): Promise<Objection | undefined> {
  if (context.run.packet(WorkOrderPacket) || context.surface !== 'cli') return undefined;
  return (await unknownsInFile(context, 'unsure')) ?? plannedUnknown(context.run);
}
