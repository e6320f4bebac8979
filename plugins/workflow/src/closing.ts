// The end of a run: the offer of a rollback, and the record of every decision.
import { type Contribution, packet } from '@keelson/plugin-kit';
import type { Verdict } from '@keelson/protocol';
import { offerAtClose } from './cards/failure.ts';
import { decisionsOf } from './decisions/decide.ts';
import type { Workflow } from './options.ts';
import { BusinessPhasePlanPacket, CardPlanPacket } from './packets.ts';
import { Table } from './table.ts';

export function atClose(verdict: Verdict, context: Workflow): Contribution | undefined {
  const table = new Table(context);
  if (!table.hasPlayers) return undefined;
  const entries = context.run.entries();
  offerAtClose(verdict, table, entries);
  const decided = decisionsOf(context.run, context.project.root, { entries, dealing: table.dealt });
  table.packets.push(
    packet(BusinessPhasePlanPacket, { phases: decided.phases }),
    packet(CardPlanPacket, { cards: decided.cards, sequence: decided.sequence }),
  );
  return table.contribution();
}
