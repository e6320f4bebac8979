// What passes between the scheduler and the place where a lane runs, and how others read a run's lanes.

import type { Entry } from '@keelson/protocol';
import type { CommandResult, Traits, Workspace } from '@keelson/workspace';
import type { Lane, Usage } from '../dispatch.ts';
import { defineService, type RunView } from '../kernel/plugin.ts';

export type LaneWorker = { exec: string } | { host: string; model?: string };

/** One attempt at one task. It is plain data, so that it can travel. */
export interface LaneJob {
  /** The same again when a resumed run asks for the same attempt. Letters, digits and `-`. */
  key: string;
  run: string;
  task: { id: string; subject: string; files: string[] };
  attempt: number;
  /** The tree to start from. */
  from: string;
  brief: string;
  worker: LaneWorker;
  /** Runs once the worker has ended well. */
  check?: string;
  /** For the worker, and again for the check. */
  timeoutMs: number;
  /** Of the jobs that wait, the lowest goes first. */
  rank: number;
  /** It works on the whole result, and no other lane runs. */
  alone?: boolean;
  readOnly?: boolean;
}

/** `tail` is the end of the output, without secrets. */
export interface LaneResult extends CommandResult {
  /** The files as the worker left them, however it ended. The coordinator's workspace can read this tree. */
  tree: string;
  tail: string;
  answer: string;
  check?: CommandResult & { tail: string };
  usage?: Usage;
  toolCalls?: Record<string, number>;
  refusedCalls?: number;
  /** Ignored paths that the worker made, and installed dependencies that it changed. Neither is in `tree`. */
  ignored: string[];
  installed: string[];
  /** What `tree` does not hold of each file that was written. What is left out is as the file had it before. */
  traits?: (Partial<Traits> & { path: string; isNew: boolean })[];
}

export interface LaneWatch {
  /** On abort the worker is ended. The result then holds what it had done, or the promise is rejected. */
  signal: AbortSignal;
  outputFile: string;
  /** The job has left the queue. `place` names another machine. */
  started(place?: string): void;
}

export interface LanePool {
  /** How many jobs it takes at once. */
  capacity: number;
  run(job: LaneJob, watch: LaneWatch): Promise<LaneResult>;
  /** `run` is the run whose lanes it had, if that got as far as being opened. */
  close(run?: string): Promise<void>;
}

/** Lanes in copies of `workspace` on this machine. */
export const LocalLanes = defineService<{
  open(setting: { workspace: Workspace; capacity: number }): Promise<LanePool>;
}>('keelson.dev/localLanes/v1');

/** Lanes on other machines, which share a queue and a git remote with this one. */
export const QueuedLanes = defineService<{
  open(setting: { workspace: Workspace; queue: string; remote: string }): Promise<LanePool>;
}>('keelson.dev/queuedLanes/v1');

export const LANE_RECORD = 'lane:';

const lanesAmong = (records: Iterable<[string, unknown]>): Lane[] =>
  [...new Map(records)].flatMap(([key, lane]) => (key.startsWith(LANE_RECORD) && lane ? [lane as Lane] : []));

/** A run's lanes as they stand, each after those that it waits for. */
export const lanesOf = ({ state }: Pick<RunView, 'state'>): Lane[] =>
  lanesAmong(Object.entries(state.records.dispatch ?? {}));

/** The lanes that some entries of a log tell of, each as it was last recorded. */
export const lanesIn = (entries: Entry[]): Lane[] =>
  lanesAmong(
    entries.flatMap((entry) =>
      entry.type === 'records' && entry.plugin === 'dispatch' ? Object.entries(entry.values) : [],
    ),
  );

/** The session is a worker of `keelson run`. Nobody can answer it, and it owes no finish: its coordinator does that. */
export const isLane = ({ state }: Pick<RunView, 'state'>): boolean => state.kind === 'lane';

export function totalUsage(parts: (Usage | undefined)[]): Usage | undefined {
  const known = parts.filter((part) => part !== undefined);
  if (known.length === 0) return undefined;
  const sum = (field: keyof Usage): number => known.reduce((total, part) => total + (part[field] ?? 0), 0);
  return {
    inputTokens: sum('inputTokens'),
    cachedTokens: sum('cachedTokens'),
    outputTokens: sum('outputTokens'),
    ...(known.some(({ costUsd }) => costUsd !== undefined) && { costUsd: Number(sum('costUsd').toFixed(8)) }),
  };
}
