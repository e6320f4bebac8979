import { type Json, type RunView, recordsOf } from '@keelson/plugin-kit';

export const GATES = 'gates';

/** A call that has passed the gates and not yet ended. Paths are relative to the project. */
export type Pending = {
  id: string;
  reads: string[];
  /** The files that it names for writing, and those of them that count towards a plan. */
  writes: string[];
  authored: string[];
  /** How each of `writes` stood before it. */
  stamps?: string[];
  /** The folders that it names for writing, and where it puts what it moves in from elsewhere. */
  areas?: string[];
  arrivals?: string[];
  /** How to find the files that it does not name: as the agent's own work, as a tool's, or amid a change of commit. */
  sweep?: 'authored' | 'generated' | 'synced';
  /** Those of `writes` that will hold content which is not the agent's, and may be in no commit. */
  mixed: string[];
  /** It moves the tree to other commits. */
  syncs?: boolean;
  pushes?: boolean;
  /** It only runs tests or a server, which seldom write a working file. */
  onlyChecks?: boolean;
  /** The tree hash and the commit from just before it, if it may change files that it does not name. */
  tree?: string;
  head?: string;
  /** That hash went by the system's word on what has changed, and the one after it may too. */
  glanced?: boolean;
  refused?: boolean;
  /** It runs a Keelson command, which may ask what has changed before the call ends. */
  callsKeelson?: boolean;
};

export type Records = {
  pending: Pending[];
  /** The files that the agent has written in this turn, as far as they count towards a plan. */
  authored: string[];
  /** The tree from before work that goes on with no hook to tell of it. All that has changed since is the run's. */
  watching: string;
  /** The commit that the project had at the prompt, or after the last call that moved it. */
  head: string;
  /** The run has taken on what earlier runs left unverified. */
  carried: boolean;
  /** The host settings that had Keelson's hooks when the turn began. */
  hooked: string[];
  interrupted: boolean;
  /** A call of `finish` that passed the gates and has not begun. At a stop, the host has withheld it. */
  finishing: string;
  hinted: boolean;
  /** Some call of the run was `glanced`. */
  glanced: boolean;
  /** The files that have changed since a finish. */
  stale: string[];
  /** The user has been told that another worktree, or an ignored repository, is not governed. */
  toldOfNested: boolean;
  /** How often each class of failure has ended a finish. */
  failures: Record<string, number>;
  repeated: { failure: string; code: string; tree: string | null; plan: string };
};

export type Updates = { [Key in keyof Records]?: Records[Key] | null } & Record<`seen ${string}`, Json>;

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, GATES);
