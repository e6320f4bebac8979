// The Thinking stage, which comes again at each prompt and plan.
import { TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import type { Contribution } from '@keelson/plugin-kit';
import { dealCards } from './cards/deal.ts';
import type { Workflow } from './options.ts';
import { Table } from './table.ts';

export async function thinking(context: Workflow): Promise<Contribution | undefined> {
  const { run } = context;
  const table = new Table(context);
  if (!table.hasPlayers) return undefined;
  dealCards(table);

  const { path, strategy, tiers, cleanup } = run.packet(TaskClassification) ?? {};
  const asksRoute = (strategy && path === 'fast_path') || table.known.judging === run.state.turn.number;
  // A plan turns the question into work.
  if (asksRoute && !run.packet(PlanPacket)) (await import('./judgment.ts')).frameJudgment(table);
  else if (tiers) (await import('./roles/announce.ts')).announceRoles(table);
  else if (cleanup && !table.known.layers) await (await import('./layers.ts')).sortLayers(table);
  return table.contribution();
}
