// Each decides cheaply whether there is anything to do, and only then loads the part that does it.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isLane } from '@keelson/contracts/dispatch';
import { isWait } from '@keelson/contracts/examiner';
import type { Events } from '@keelson/contracts/kernel';
import { firstTouched } from '@keelson/contracts/rules';
import type { ActionOf, Contribution, RunContext } from '@keelson/plugin-kit';
import { typedCommand } from '@keelson/plugin-kit/host';
import { canStateLesson } from './lesson.ts';
import { messages } from './messages.ts';
import { EVOLUTION, recordsIn, SCARS } from './records.ts';

type Heard = Promise<Contribution | undefined>;

const recall = () => import('./scars/recall.ts');

/** A worker's prompt is Keelson's own brief, and not the user's words. */
export async function onPrompt({ text }: ActionOf<'prompt'>, context: RunContext): Heard {
  if (isLane(context.run)) return undefined;
  const typed = typedCommand(text, 'scar', ['approve', 'reject']);
  return typed && (await import('./scars/approval.ts')).decideInPrompt(context, typed.verb, typed.id);
}

/** The failure's own message asks, so that the lesson can come with the `finish` that passes. */
export function askEarly({ stage, status }: Events['stage.ended'], context: RunContext): Contribution | undefined {
  const isRefusal =
    status === 'blocked' && (stage === 'Review' || stage === 'Verification') && !context.run.state.blocks.every(isWait);
  const asks = isRefusal && canStateLesson(context) && !recordsIn(context.run).asked;
  return asks ? { context: [messages.askEarly()], records: { asked: true } } : undefined;
}

/** In `plan` and `finish` the agent has been warned already, and a worker has the scars in its brief. */
export async function warnOfScars(context: RunContext, afresh = false): Heard {
  const { surface, run, project } = context;
  if (surface !== 'hook' || isLane(run) || !existsSync(join(project.root, SCARS))) return undefined;
  const isAboutScars = typedCommand(run.state.turn.prompt, 'scar', ['approve', 'reject']);
  return isAboutScars ? undefined : (await recall()).warnAtPrompt(context, afresh);
}

export async function onCall(action: ActionOf<'tool.before' | 'tool.after'>, context: RunContext): Heard {
  const touched = firstTouched(action, context, EVOLUTION);
  if (!touched) return undefined;
  const warned = (await recall()).warnAtTouch(touched.ids, context, action.subagent);
  return { ...warned, records: { ...warned.records, ...touched.records } };
}

export async function announceAtStop({ subagent }: ActionOf<'stop'>, { run, project }: RunContext): Heard {
  const { announce: id } = recordsIn(run);
  if (!id || subagent) return undefined;
  return { notices: (await import('./propose.ts')).announce(project.root, id), records: { announce: null } };
}
