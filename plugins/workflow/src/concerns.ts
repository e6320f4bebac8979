// Whether Thinking has anything for the workflow. It runs at every prompt, so it reads only the run's state.
import { TaskClassification } from '@keelson/contracts/intake';
import { latestRollback } from '@keelson/contracts/rollback';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { recordsIn } from './records.ts';

/** Turns with no change, after which unfinished work is brought up. */
const STALLED_TURNS = 3;

export const isStalled = ({ state: { touched = [], turn } }: RunView): boolean =>
  touched.length > 0 && touched.every((file) => file.turn <= turn.number - STALLED_TURNS);

export function hasConcerns(run: RunView): boolean {
  const { strategy, cleanup, tiers, undo } = run.packet(TaskClassification) ?? {};
  const isUnderWay = recordsIn(run).watching || latestRollback(run.state) || run.packet(PlanPacket);
  return Boolean(strategy || cleanup || tiers || undo || isUnderWay || isStalled(run));
}
