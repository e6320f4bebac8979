// The Thinking stage, which comes again at each prompt, plan and finish.

import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import type { Contribution } from '@keelson/plugin-kit';
import { dealCards } from './cards/deal.ts';
import type { Concerns } from './concerns.ts';
import type { Workflow } from './options.ts';
import { Table } from './table.ts';

export async function thinking(concerns: Concerns, context: Workflow): Promise<Contribution | undefined> {
  const { run } = context;
  const table = new Table(context);
  if (!table.hasPlayers) return undefined;
  dealCards(concerns, table);

  const { judging, profiles, layers } = table.known;
  const judges =
    (concerns.strategy || judging === run.state.turn.number) && (await import('./judgment.ts')).frameJudgment(table);
  const hasLanes = concerns.manySided || profiles || run.packet(PlanPacket) || run.packet(TaskClassification)?.forced;
  if (!judges && hasLanes) await (await import('./lanes/blueprint.ts')).layLanes(table, concerns.manySided);
  if (!judges && (concerns.cleanup || layers)) await (await import('./layers.ts')).sortLayers(table);
  return table.contribution();
}
