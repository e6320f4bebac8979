// When each stage and lane ran, in milliseconds from the run's start. Time spent waiting for the user is left out.

import type { Lane } from '@keelson/contracts/dispatch';
import { type Entry, STAGES, type Stage, type StageStatus } from '@keelson/protocol';

export interface Span {
  start: number;
  end: number;
  status: StageStatus;
}

export interface Timeline {
  durationMs: number;
  /** A stage has one span for each time that it ran. In a host, Execution also covers the agent's own work. */
  stages: { name: Stage; spans: Span[] }[];
  lanes: { task: string; subject: string; worker: string; status: Lane['status']; spans: Span[] }[];
}

/** Book-keeping after these is no part of the work. */
const isWork = (entry: Entry): boolean => !(entry.type === 'action' && entry.action.startsWith('session.'));

function clockOf(entries: Entry[]): (at: string) => number {
  const opened = Date.parse(entries[0]?.at ?? '');
  const waits = entries.flatMap((entry, at) => {
    const isBack = (entry.type === 'action' && entry.action === 'prompt') || entry.type === 'stage.returned';
    const before = entries.slice(Math.max(0, at - 8), at).findLast(isWork);
    const wasIdle = entry.type === 'action' || entries[at + 1]?.type === 'action' || before?.type === 'run.closed';
    return isBack && wasIdle && before ? [[Date.parse(before.at), Date.parse(entry.at)] as const] : [];
  });
  return (at) => {
    const time = Date.parse(at);
    return Math.max(
      0,
      waits.reduce((left, [from, to]) => left - Math.max(0, Math.min(time, to) - from), time - opened),
    );
  };
}

export function timelineOf(entries: Entry[], lanes: Lane[]): Timeline {
  const clock = clockOf(entries);
  const last = entries.findLast(({ type }) => type === 'run.closed' || type === 'stage.ended' || type === 'action');
  const closing = entries.findLast(({ type }) => type === 'run.closed' || type === 'stage.returned');
  const durationMs = clock((closing?.type === 'run.closed' ? closing : last)?.at ?? entries[0]?.at ?? '') || 0;
  const spans = new Map<Stage, Span[]>(STAGES.map((stage) => [stage, []]));
  let workingSince: number | undefined;
  for (const entry of entries) {
    const time = Math.min(clock(entry.at), durationMs);
    if (entry.type === 'action' && entry.action === 'tool.before') workingSince ??= time;
    if (entry.type === 'stage.entered') {
      const start = entry.stage === 'Execution' ? (workingSince ?? time) : time;
      spans.get(entry.stage)?.push({ start, end: durationMs, status: 'running' });
    }
    const open = entry.type === 'stage.ended' && spans.get(entry.stage)?.at(-1);
    if (open && open.status === 'running') Object.assign(open, { end: time, status: entry.status });
    if (open && entry.stage === 'Execution') workingSince = undefined;
  }
  if (
    workingSince !== undefined &&
    closing?.type !== 'run.closed' &&
    spans.get('Execution')?.at(-1)?.status !== 'running'
  ) {
    spans.get('Execution')?.push({ start: workingSince, end: durationMs, status: 'running' });
  }
  return {
    durationMs,
    stages: STAGES.map((name) => ({ name, spans: spans.get(name) ?? [] })),
    lanes: lanes.map(({ task, subject, worker, status, attempts }) => ({
      ...{ task, subject, worker, status },
      spans: attempts.map(({ startedAt, endedAt, outcome }) => ({
        start: clock(startedAt),
        end: endedAt ? clock(endedAt) : durationMs,
        status: outcome === 'passed' || outcome === 'running' ? outcome : 'blocked',
      })),
    })),
  };
}
