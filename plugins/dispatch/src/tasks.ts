import { layOut, type WorkerTask, WorkerTaskPackets } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';

/** The id of the lane that drafts a plan. */
export const DRAFT = '(plan)';

/** The plan's tasks, each after those that it waits for. Without any, the whole work is one task. */
export function tasksOf(run: RunView): WorkerTask[] {
  const plan = run.packet(PlanPacket);
  if (plan?.tasks?.length)
    return layOut(plan.tasks.map(({ owner: _, ...task }) => ({ ...task, dependsOn: task.dependsOn ?? [] })));
  const subject = run.packet(WorkerTaskPackets)?.[0]?.subject ?? run.state.request;
  return [{ id: 'task', subject, files: plan?.files.map(({ path }) => path) ?? [], dependsOn: [] }];
}

/** Whether any two of them can run at the same time. */
export const fansOut = (tasks: WorkerTask[]): boolean =>
  new Set(tasks.map(({ parallelGroup }) => parallelGroup)).size < tasks.length;
