// As a turn ends: the judgment is read from the reply, and the user gets what a command could not tell them.
import { type ActionOf, type Contribution, packet } from '@keelson/plugin-kit';
import { said } from './cards/messages.ts';
import type { Workflow } from './options.ts';
import { RouteJudgmentCard } from './packets.ts';
import { recordsIn, type Updates } from './records.ts';

export async function atStop(
  { reply, subagent }: ActionOf<'stop'>,
  { run }: Workflow,
): Promise<Contribution | undefined> {
  if (subagent) return undefined;
  const { judging, owed } = recordsIn(run);
  const frame = judging === run.state.turn.number ? run.packet(RouteJudgmentCard) : undefined;
  const card = frame && (await import('./read-judgment.ts')).judgmentIn(reply, frame);
  return {
    packets: card ? [packet(RouteJudgmentCard, card, 'asserted')] : [],
    notices: owed ? [said.offer({ run: run.state.id, count: owed })] : [],
    records: owed ? ({ owed: null } satisfies Updates) : undefined,
  };
}
