// Strict: a turn ends only once the agent has submitted it, rejected it or finished its run.

import { isLane } from '@keelson/contracts/dispatch';
import { type ActionOf, type Objection, recordsOf } from '@keelson/plugin-kit';
import { hasLibrary } from './library/places.ts';
import { messages } from './messages.ts';
import { type InRun, RULES, type Setting } from './options.ts';

export type Records = { attested: { turn: number; type: 'submitted' | 'rejected' } };

export const demandsSubmission = (setting: Setting): boolean =>
  setting.options.strict?.submit ?? (setting.project.mode === 'strict' && hasLibrary(setting));

export function unsubmitted({ subagent, backgroundWork }: ActionOf<'stop'>, context: InRun): Objection | undefined {
  const { run } = context;
  if (!demandsSubmission(context) || subagent || backgroundWork || isLane(run)) return undefined;
  const { turn, closed, lastBlock } = run.state;
  const wasHalted = lastBlock?.ruling === 'halt' && lastBlock.at >= turn.startedAt;
  if (closed || wasHalted || recordsOf<Records>(run, RULES).attested?.turn === turn.number) return undefined;
  return { code: 'unsubmitted', message: messages.unsubmitted(), repairAction: messages.submitNow() };
}
