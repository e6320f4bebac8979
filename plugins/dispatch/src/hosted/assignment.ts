// A worker's own session, as its hooks see it. It has a plan already: its task.

import { LaneAssignmentPacket, type LaneJob } from '@keelson/contracts/dispatch';
import { PlanPacket } from '@keelson/contracts/spine';
import { type Context, type Contribution, packet } from '@keelson/plugin-kit';
import { readVersioned } from '@keelson/workspace';

/** The file that `KEELSON_LANE` names. */
export interface Assignment extends Pick<LaneJob, 'run' | 'task'> {
  v: 1;
  /** The folder whose config and trust hold in the lane. */
  project: string;
  root: string;
}

export function assignmentOf({ env, project }: Context): Assignment | undefined {
  const assignment = env.KEELSON_LANE ? readVersioned<Assignment>(env.KEELSON_LANE, 1) : undefined;
  return assignment?.root === project.root ? assignment : undefined;
}

export function beginAsWorker(context: Context): Contribution | undefined {
  const assignment = assignmentOf(context);
  if (!assignment) return undefined;
  const { id, subject, files } = assignment.task;
  const plan = {
    outcome: subject,
    criteria: [{ text: subject }],
    files: (files.length > 0 ? files : ['.']).map((path) => ({ path, why: subject.slice(0, 200) })),
  };
  return {
    packets: [
      packet(LaneAssignmentPacket, { run: assignment.run, task: id }, 'asserted'),
      packet(PlanPacket, plan, 'asserted'),
    ],
  };
}
