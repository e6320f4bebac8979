// What dispatch keeps in the run log. It is all that a resumed run knows.

import { LANE_RECORD, type Lane, type LaneWorker } from '@keelson/contracts/dispatch';
import { type Finding, type Objection, type RunView, recordsOf } from '@keelson/plugin-kit';

/** An order with its defaults filled in. */
export interface Terms {
  v: 1;
  /** For tasks that name no command of their own. */
  worker?: LaneWorker;
  checks: string[];
  capacity: number;
  attempts: number;
  timeoutMs: number;
  yes?: boolean;
  /** The user's tree when the run began. */
  origin: string;
  /** Without their passwords. */
  queue?: string;
  remote?: string;
}

/** Where a lane's next attempt would begin. */
export interface Progress {
  /** Counts the times that the lane was begun anew. */
  go: number;
  attempt: number;
  /** Lanes that it turned out to conflict with, and the files. */
  follows?: { lanes: string[]; files: string[] };
  /** The tree that the lane started from, and the one that its last whole attempt left. */
  from?: string;
  tree?: string;
  /** What an attempt that broke off had done. */
  unfinished?: string;
  feedback?: string;
  invalidAnswers?: number;
  failure?: Objection;
  findings?: Finding[];
}

export type Records = {
  /** Present only in a run whose workers Keelson starts. */
  terms: Terms;
  /** The work of all lanes, once they have all ended well. */
  merged: string;
  /** What Review or Verification refused, and who is to mend it. */
  repair: { task: string; feedback: string };
  /** Repairs so far, since the run was last resumed after failing. */
  repairs: number;
  /** All the work that there is, unfinished lanes included. */
  tree: string;
  delivered: boolean;
} & { [lane: `lane:${string}`]: Lane } & { [lane: `progress:${string}`]: Progress };

/** Null deletes a record. */
export type Updates = { [Key in keyof Records]?: Records[Key] | null };

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, 'dispatch');

export const laneIn = (run: Pick<RunView, 'state'>, id: string): Lane | undefined =>
  recordsIn(run)[`${LANE_RECORD}${id}`];

export const progressIn = (run: Pick<RunView, 'state'>, id: string): Progress =>
  recordsIn(run)[`progress:${id}`] ?? { go: 0, attempt: 1 };

export const laneUpdate = (lane: Lane, progress?: Progress): Updates =>
  ({ [`${LANE_RECORD}${lane.task}`]: lane, ...(progress && { [`progress:${lane.task}`]: progress }) }) as Updates;
