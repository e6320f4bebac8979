// As a turn ends: a choice that is still open becomes a text card, and talk of a dialog is checked against the record.

import { choicesOf } from '@keelson/contracts/choices';
import { type ActionOf, type Contribution, type RunContext, textOf } from '@keelson/plugin-kit';
import { held } from './ask.ts';
import { claimsDialog } from './false-dialog.ts';
import { messages } from './messages.ts';
import { type Put, putOf } from './records.ts';
import { cardOf, plain } from './wording.ts';

const FALSE_DIALOG = 'false_dialog';

export function endTurn({ reply, subagent }: ActionOf<'stop'>, context: RunContext): Contribution | undefined {
  if (subagent) return undefined;
  const { run } = context;
  const records: Record<string, Put> = {};
  const notices: Contribution['notices'] = [];

  const [waiting] = run.state.closed ? [] : held(context);
  const put = waiting && putOf(run, waiting.id);
  if (waiting && put) {
    const said = plain(reply);
    const echoed = waiting.options.filter(({ label }) => said.includes(plain(textOf(label)))).length >= 2;
    records[waiting.id] = { ...put, cardTurn: run.state.turn.number, echoed };
    if (!echoed) notices.push(cardOf(waiting));
  }
  for (const { id, deferred, answer } of choicesOf(run)) {
    const later = putOf(run, id);
    if (!deferred || answer || !later || later.told) continue;
    records[id] = { ...later, told: true };
    notices.push(messages.canWait({ question: later.question }));
  }

  const known = run.state.findings.some(({ finding }) => finding.code === FALSE_DIALOG);
  const isFalse = !known && !run.state.toolCalls.question && claimsDialog(reply, waiting !== undefined);
  const message = messages.falseDialog();
  return {
    records,
    notices: isFalse ? [message, ...notices] : notices,
    findings: isFalse ? [{ code: FALSE_DIALOG, severity: 'medium', message }] : [],
    keepOpen: waiting !== undefined,
  };
}
