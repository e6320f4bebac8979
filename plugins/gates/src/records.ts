import { type Json, type RunView, recordsOf } from '@keelson/plugin-kit';

export const GATES = 'gates';

/** A span of the file system's own clock, in milliseconds. An open one has no end. */
export type Span = [start: number, end: number | null];

/** A call that has passed the gates and not yet ended. Paths are relative to the project. */
export type Pending = {
  id: string;
  start: number;
  reads: string[];
  /** The files that it names for writing, and those of them that count towards a plan. */
  writes: string[];
  authored: string[];
  /** How to find the files that it does not name: as the agent's own work, as a tool's, or amid a change of commit. */
  sweep?: 'authored' | 'generated' | 'synced';
  /** Those of `writes` that will hold content which is not the agent's, and may be in no commit. */
  mixed: string[];
  /** It moves the tree to other commits. */
  syncs?: boolean;
  /** It only runs tests or a server, which seldom write a working file. */
  onlyChecks?: boolean;
  /** The tree hash from just before it. */
  tree?: string;
  refused?: boolean;
  /** It may run on, and be typed into, with no hook for either. */
  openEnded?: boolean;
  /** It runs a Keelson command, which may ask what has changed before the call ends. */
  callsKeelson?: boolean;
};

export type Records = {
  pending: Pending[];
  /** The files that the agent has written in this turn, as far as they count towards a plan. */
  authored: string[];
  /** When commands ran that may have changed any file. */
  spans: Span[];
  /** The host settings that had Keelson's hooks when the turn began. */
  hooked: string[];
  interrupted: boolean;
  hinted: boolean;
  /** The files that have changed since a finish. */
  stale: string[];
  /** The user has been told that a nested repository is not governed. */
  toldOfNested: boolean;
  /** How often each class of failure has ended a finish. */
  failures: Record<string, number>;
  repeated: { failure: string; code: string; tree: string | null; plan: string };
};

export type Updates = { [Key in keyof Records]?: Records[Key] | null } & Record<`seen ${string}`, Json>;

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, GATES);
