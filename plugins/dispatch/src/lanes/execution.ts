// The Execution stage of `keelson run`.

import { type Lane, totalUsage, WorkerExecutionEvidence, WorkerResultPackets } from '@keelson/contracts/dispatch';
import type { WorkerTask } from '@keelson/contracts/route';
import {
  type Contribution,
  causeOf,
  lanesOf,
  type Objection,
  packet,
  type RunView,
  type Text,
} from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { laneIn, laneUpdate, progressIn, recordsIn } from '../records.ts';
import { resultOf, toolCallsOf } from '../results.ts';
import { fansOut, tasksOf } from '../tasks.ts';
import { attempt } from './attempt.ts';
import { Board } from './board.ts';
import { briefFor, profileId } from './brief.ts';
import { type Driver, drivers, record } from './driver.ts';
import { filesBetween, jobOf, workerFor } from './lane.ts';

/** A fault, such as a lost queue, blocks the stage. Thrown, it would only degrade it, and stay on the run when resumed. */
export async function execution(view: RunView): Promise<Contribution | undefined> {
  const driver = drivers.get(view.folder);
  if (!driver) return undefined;
  driver.fault = undefined;
  try {
    return await execute(driver);
  } catch (error) {
    driver.context.signal.throwIfAborted();
    driver.fault = redact(causeOf(error));
    const evidence = packet(WorkerExecutionEvidence, { toolCalls: {}, commands: [] }, 'observed');
    return { packets: [packet(WorkerResultPackets, [], 'observed'), evidence] };
  }
}

async function execute(driver: Driver): Promise<Contribution> {
  const { run, bench, context } = driver;
  const tasks = tasksOf(run);
  const board = new Board(driver, tasks);
  const merged = recordsIn(run).merged ?? (await board.run());
  await record(driver, { merged });
  const tree = merged ? await repaired(driver, tasks, merged) : board.salvage();
  await record(driver, { tree });
  await bench.settle(tree, context.signal);

  const lanes = tasks.flatMap(({ id }) => laneIn(run, id) ?? []);
  const count = context.workspace.changes(run.state.base ?? tree, tree).length;
  const done = lanes.filter(({ status }) => status === 'done').length;
  return {
    ...packetsOf(driver, tasks, lanes),
    findings: tasks.flatMap(({ id }) => progressIn(run, id).findings ?? []),
    note:
      tasks.length > 1
        ? messages.lanesChanged({ done, lanes: tasks.length, count })
        : messages.workerChanged({ attempt: lanes[0]?.attempts.at(-1)?.attempt ?? 1, count }),
  };
}

/** If Review or Verification has refused the merged work, one worker gets it whole, with the failure. */
async function repaired(driver: Driver, tasks: WorkerTask[], merged: string): Promise<string> {
  const { run } = driver;
  const { repair } = recordsIn(run);
  const task = tasks.find(({ id }) => id === repair?.task);
  const earlier = task && laneIn(run, task.id);
  if (!repair || !task || !earlier) return merged;
  const before = progressIn(run, task.id);
  const progress = { ...before, attempt: before.attempt + 1 };
  const brief = () => briefFor(driver, task, { alone: true, feedback: repair.feedback, merged: tasks.length > 1 });
  const job = await jobOf(driver, { task, from: merged, rank: 0, alone: true, brief }, { ...progress, tree: merged });
  const { lane, tree, refusal, findings } = await attempt(driver, earlier, before, job);
  const files = [...new Set([...lane.files, ...filesBetween(driver, merged, tree)])];
  const all = [...(before.findings ?? []), ...findings];
  const unique = all.filter((a, at) => all.findIndex((b) => a.code === b.code && a.file === b.file) === at);
  if (refusal) {
    await record(driver, laneUpdate({ ...lane, files, status: 'failed' }, { ...before, failure: refusal.objection }));
  } else {
    const ended = laneUpdate({ ...lane, files, status: 'done' }, { ...progress, findings: unique });
    await record(driver, { ...ended, merged: tree, repair: null });
  }
  return tree;
}

function packetsOf(driver: Driver, tasks: WorkerTask[], lanes: Lane[]): Contribution {
  const { run, terms, pool, context } = driver;
  const ran = tasks.flatMap((task, at) => (lanes[at]?.attempts.length ? [{ task, lane: lanes[at] }] : []));
  const results = ran.map(({ task, lane }) => {
    const { from = '', tree = from, unfinished = tree } = progressIn(run, task.id);
    const [before, after] = tasks.length > 1 ? [from, unfinished] : [terms.origin, recordsIn(run).tree ?? from];
    const changes = context.workspace.changes(before, after);
    return { ...resultOf(changes, lane, tasks.length), capabilityProfileId: profileId(driver, task) };
  });
  const commands = ran.flatMap(({ task, lane }) => {
    const worker = workerFor(task, terms);
    return lane.attempts
      .filter(({ outcome }) => outcome !== 'interrupted')
      .map(({ attempt, exitCode = null, outcome, startedAt, endedAt = startedAt, outputFile = '' }) => ({
        ...{ task: task.id, attempt, exitCode, outputFile, timedOut: outcome === 'timed_out' },
        command: 'host' in worker ? worker.host : redact(worker.exec),
        durationMs: Date.parse(endedAt) - Date.parse(startedAt),
      }));
  });
  const fanOut = !fansOut(tasks) ? 'not_required' : pool.capacity > 1 ? 'parallel' : 'degraded';
  const usage = totalUsage(lanesOf(run).map((lane) => lane.usage));
  return {
    packets: [
      packet(WorkerResultPackets, results, 'observed'),
      packet(WorkerExecutionEvidence, { toolCalls: toolCallsOf(lanes), commands, fanOut, usage }, 'observed'),
    ],
  };
}

export function objectionsToWork(run: RunView): Objection[] {
  const { fault } = drivers.get(run.folder) ?? {};
  const { tree, merged } = recordsIn(run);
  const objection = (code: string, message: Text, repairAction: Text): Objection[] => [
    { code, message, repairAction, repairOwner: 'user' },
  ];
  const failures = tasksOf(run).flatMap(({ id }) => progressIn(run, id).failure ?? []);
  // A part of the work must never pass for the whole.
  if (fault !== undefined || (failures.length === 0 && (!merged || !run.packet(WorkerResultPackets)))) {
    const message = fault ?? messages.unfinished();
    return [...objection('dispatch_failed', message, messages.resumeHint({ run: run.state.id })), ...failures];
  }
  if (failures.length > 0) return failures;
  return tree === run.state.base ? objection('worker_unchanged', messages.unchanged(), messages.repairUnchanged()) : [];
}
