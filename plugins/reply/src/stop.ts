// As a turn ends: a reply that the record contradicts goes back once, and work that is left lowers the verdict.
import { ReplyPacket } from '@keelson/contracts/reply';
import type { ActionOf, Contribution, Objection, RunContext, RunView } from '@keelson/plugin-kit';
import { textOf } from '@keelson/plugin-kit';
import { messages } from './messages.ts';

export const CODE = 'reply_contradicted';

export async function atStop(stop: ActionOf<'stop'>, context: RunContext): Promise<Contribution | undefined> {
  return stop.subagent ? undefined : (await import('./ruling.ts')).ruleOn(stop, context);
}

export function objectionToReply(run: RunView): Objection | undefined {
  const { ruling, contradictions = [], untied = [] } = run.packet(ReplyPacket) ?? {};
  if (ruling !== 'refused') return undefined;
  const repairs = [
    contradictions.length > 0 ? messages.repairClaim() : [],
    untied.length > 0 ? messages.repairItem() : [],
  ];
  return {
    code: CODE,
    message: [...contradictions.map((found) => textOf(messages.contradicted(found))), ...untied].join('\n'),
    repairAction: repairs.flat().map(textOf).join(' '),
    forbiddenRetry: messages.sameReply(),
  };
}
