// A plan's `unknowns` are mutables of its run. They hold the verdict, and are in no file, so they hold no later work.
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { PlanPacket } from '@keelson/contracts/spine';
import type { Contribution, Objection, RunView } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { type Assumption, recordsIn } from './standing.ts';

const assumptionsOf = (run: RunView): Assumption[] => recordsIn({ run }).assumptions ?? [];

export const plannedIn = (run: RunView | undefined): Assumption[] =>
  run ? assumptionsOf(run).filter(({ planned }) => planned) : [];

export const stillUnknown = (run: RunView | undefined): Assumption[] => plannedIn(run).filter(({ proof }) => !proof);

export const withWitnessed = (run: RunView, witnessed: Assumption): Assumption[] => [
  ...assumptionsOf(run).filter(({ id }) => id !== witnessed.id),
  witnessed,
];

/** A later plan that leaves one out does not settle it. */
export function adoptUnknowns(run: RunView): Contribution | undefined {
  const known = plannedIn(run);
  const claims = [...new Set(run.packet(PlanPacket)?.unknowns)].filter(
    (text) => !known.some(({ claim }) => claim === text),
  );
  const news = claims.map((claim, at) => ({ id: `unknown-${known.length + at + 1}`, claim, planned: true }));
  if (!news[0]) return undefined;
  const list = news.map(({ id, claim }) => `- ${id}: ${claim}`).join('\n');
  return {
    records: { assumptions: [...assumptionsOf(run), ...news] },
    context: [messages.plannedUnknowns({ list }), messages.findOut({ id: news[0].id })],
  };
}

export function plannedUnknown(run: RunView): Objection | undefined {
  const [first] = stillUnknown(run);
  if (!first) return undefined;
  const { id, claim } = first;
  return {
    code: 'unknown_mutable',
    subject: id,
    message: messages.plannedUnknown({ id, claim }),
    repairAction: run.packet(WorkOrderPacket) ? messages.settleFirst() : messages.findOut({ id }),
    returnToStage: 'Thinking',
  };
}
