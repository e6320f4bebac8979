// The tasks of a plan that an agent works through in its own host. `keelson run` prints its own line for each.

import { touchedPaths } from '@keelson/contracts/kernel';
import { type Plan, PlanPacket, scopeOf } from '@keelson/contracts/spine';
import type { Contribution, RunContext, RunView } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { messages } from './messages.ts';
import { MAX_BULLETS, tell } from './notice.ts';
import { recordsIn } from './records.ts';
import { brief } from './voice.ts';

type Task = NonNullable<Plan['tasks']>[number];

function tasksOf(run: RunView): Task[] {
  const tasks = run.packet(PlanPacket)?.tasks?.filter(({ files }) => files.length > 0) ?? [];
  return run.state.host !== TERMINAL && tasks.length > 1 ? tasks : [];
}

/** The record makes tool calls load this plugin, so only a plan with tasks sets it. */
export const followLanes = (run: RunView): Contribution | undefined =>
  tasksOf(run).length > 0 && !recordsIn(run.state).lanes ? { records: { lanes: [] } } : undefined;

/** No host says which task a subagent has ended. A task counts once all its files have changed, or some when `isOver`. */
export async function tellOfLanes(context: RunContext, isOver: boolean): Promise<Contribution | undefined> {
  const { run } = context;
  const { lanes = [] } = recordsIn(run.state);
  const [tasks, touched] = [tasksOf(run), [...touchedPaths(run.state)]];
  const fresh: (Task & { changed: string[] })[] = [];
  for (const task of tasks.filter(({ id }) => !lanes.includes(id))) {
    const scope = await scopeOf(task.files);
    const changed = touched.filter(scope.names);
    if (new Set(changed.map(scope.indexOf)).size >= (isOver ? 1 : task.files.length)) fresh.push({ ...task, changed });
  }
  if (fresh.length === 0) return undefined;
  const told = tell(context, (voice) => {
    const bullets = fresh.map(({ subject, changed }) => [
      messages.lane({ subject: brief(subject, 60), files: voice.list(changed.map((path) => brief(path, 80))) }),
    ]);
    if (bullets.length > MAX_BULLETS) {
      bullets.splice(MAX_BULLETS - 1, bullets.length, [messages.more({ count: bullets.length - MAX_BULLETS + 1 })]);
    }
    const headline = messages.lanes({
      count: tasks.filter(({ id }) => lanes.includes(id)).length + fresh.length,
      total: tasks.length,
    });
    return { key: `lane ${fresh[0]?.id}`, headline, bullets };
  });
  return { ...told, records: { ...told?.records, lanes: [...lanes, ...fresh.map(({ id }) => id)] } };
}
