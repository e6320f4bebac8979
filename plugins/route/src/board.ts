import { layOut, type Plan, type WorkerTask } from '@keelson/plugin-kit';

export interface Work {
  subject: string;
  files: string[];
  plan?: Plan;
  /** The worker for tasks that name none. */
  exec?: string;
}

/** The plan's tasks, each after those that it waits for. Without any, the whole work is one task. */
export function tasksOf({ subject, files, plan, exec }: Work): WorkerTask[] {
  if (!plan?.tasks?.length) return [{ id: 'task', subject, files, dependsOn: [], exec }];
  const tasks = plan.tasks.map((task) => ({ ...task, dependsOn: task.dependsOn ?? [], exec: task.exec ?? exec }));
  const ordered: WorkerTask[] = [];
  // A cycle is the plan's fault, and is reported where the plan is read. Here it only must not loop.
  const seen = new Set<WorkerTask>();
  const place = (task: WorkerTask): void => {
    if (seen.has(task)) return;
    seen.add(task);
    for (const earlier of tasks) if (task.dependsOn.includes(earlier.id)) place(earlier);
    ordered.push(task);
  };
  tasks.forEach(place);
  return layOut(ordered);
}
