// `keelson lanes`: the board as it stands, or what one task's subagent needs to know.

import { type Lane, totalUsage, type Usage } from '@keelson/contracts/dispatch';
import { KeelsonError, lanesOf, type OperationContext, type RunView, textOf } from '@keelson/plugin-kit';
import { pathsOf } from '@keelson/workspace';
import { observedLanes } from './hosted/observed.ts';
import { briefFor } from './lanes/brief.ts';
import { messages } from './messages.ts';
import { recordsIn } from './records.ts';
import { laneLine } from './run/account.ts';
import { tasksOf } from './tasks.ts';

export interface Shown {
  run: string;
  lanes: Lane[];
  usage?: Usage;
  text: string;
}

async function lanesNow(run: RunView): Promise<Lane[]> {
  const tasks = tasksOf(run);
  if (recordsIn(run).terms || run.state.closed || tasks.length < 2) return lanesOf(run);
  return observedLanes(run, tasks, pathsOf(run.changes()), false);
}

export async function showLanes(given: { run?: string; brief?: string }, context: OperationContext): Promise<Shown> {
  const id = given.run ?? context.runs.latest();
  if (!id) throw new KeelsonError(messages.noRun());
  const run = context.runs.get(id);
  const lanes = await lanesNow(run);
  const shown = { run: run.state.id, lanes, usage: totalUsage(lanes.map(({ usage }) => usage)) };
  if (given.brief === undefined) {
    return { ...shown, text: lanes.map((lane) => laneLine(lane, lanes)).join('\n') || textOf(messages.noLanes()) };
  }
  const tasks = tasksOf(run);
  const task = tasks.find((each) => each.id === given.brief);
  if (!task)
    throw new KeelsonError(messages.noSuchTask({ task: given.brief, ids: tasks.map((each) => each.id).join(', ') }));
  return { ...shown, text: await briefFor({ run, context }, task, { alone: false, hosted: true }) };
}
