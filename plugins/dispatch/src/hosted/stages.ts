// Dispatch for an agent in its own host: it is handed the board, and what it then did is recorded.

import { type Lane, WorkerExecutionEvidence, WorkerResultPackets } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import type { RunView, Text } from '@keelson/plugin-kit';
import { type Contribution, type Finding, packet, type RunContext, textOf } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { pathsOf } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import { laneUpdate } from '../records.ts';
import { resultOf } from '../results.ts';
import { fansOut, tasksOf } from '../tasks.ts';
import { observedLanes } from './observed.ts';

const MAX_WAVES_SHOWN = 12;
const MAX_WAVE_CHARS = 200;

/** Told once for each board. The plan's tasks are the agent's own, so it needs only their order. */
export function handOver({ run, options }: RunContext<Options>): Contribution | undefined {
  const tasks = tasksOf(run);
  if (run.state.host === TERMINAL || !fansOut(tasks)) return undefined;
  const groups = [...new Set(tasks.map(({ parallelGroup = 1 }) => parallelGroup))].sort((a, b) => a - b);
  const waves = groups
    .slice(0, MAX_WAVES_SHOWN)
    .map((group) => tasks.filter(({ parallelGroup }) => parallelGroup === group))
    .map(
      (wave) =>
        `[${wave
          .map(({ id }) => id)
          .join(', ')
          .slice(0, MAX_WAVE_CHARS)}]`,
    )
    .join(' → ');
  if (run.state.records.dispatch?.board === waves) return undefined;
  const browsing = tasks.filter(({ browser }) => browser).map(({ id }) => id);
  const board = [
    messages.board({ waves, capacity: options.capacity }),
    ...(browsing.length > 1 ? [messages.browserLanes({ lanes: browsing.join(', ') })] : []),
  ];
  return { context: [board.map(textOf).join(' ')], records: { board: waves } };
}

export async function recordWork({ run }: RunContext): Promise<Contribution> {
  const changes = run.changes();
  const tasks = tasksOf(run);
  const lanes = tasks.length > 1 && changes.length > 0 ? await observedLanes(run, tasks, pathsOf(changes), true) : [];
  const results = lanes.map((lane) => {
    const own = changes.filter(({ path }) => lane.files.includes(path));
    return resultOf(own, lane, lanes.length);
  });
  const delegated = lanes.filter(({ worker }) => worker === 'subagent').length;
  const fanOut = !fansOut(tasks) ? 'not_required' : delegated > 1 ? 'parallel' : 'degraded';
  return {
    packets: [
      packet(WorkerResultPackets, results.length > 0 ? results : [resultOf(changes)], 'observed'),
      packet(WorkerExecutionEvidence, { toolCalls: run.state.toolCalls, commands: [], fanOut }, 'observed'),
    ],
    records: Object.assign({}, ...lanes.map((lane) => laneUpdate(lane))),
    findings: lanes.flatMap((lane, at) => (tasks[at]?.files.length ? findingsOn(lane, lanes) : [])),
    ...(changes.length === 0
      ? { skipped: messages.nothingChanged() }
      : lanes.length > 0
        ? { note: messages.delegated({ count: changes.length, delegated, lanes: lanes.length }) }
        : { note: messages.changed({ count: changes.length }) }),
  };
}

function findingsOn({ task, status, worker, after, startedAt = '' }: Lane, lanes: Lane[]): Finding[] {
  if (status === 'skipped') return [{ code: 'task_untouched', severity: 'low', message: messages.untouched({ task }) }];
  const early = lanes.find(
    (other) =>
      after.includes(other.task) && other.worker === 'subagent' && (other.attempts[0]?.endedAt ?? '') > startedAt,
  );
  if (!early || worker !== 'subagent') return [];
  return [{ code: 'lane_out_of_order', severity: 'low', message: messages.outOfOrder({ task, other: early.task }) }];
}

/** A user who forced the run expects its independent tasks to go to subagents. */
export function serialised(run: RunView): Text[] {
  const wasExpected = run.packet(TaskClassification)?.forced && run.state.kind === 'session';
  return wasExpected && run.packet(WorkerExecutionEvidence)?.fanOut === 'degraded' ? [messages.serialised()] : [];
}
