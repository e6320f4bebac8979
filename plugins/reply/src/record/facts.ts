// What the record holds, as a reply is judged by it. Each function may start a process, so it is asked only on need.
import type { CheckKind } from '@keelson/contracts/verify';

/** One thing that happened in the run. */
export type Deed =
  | { type: 'edit'; paths: string[] }
  /** `ok` is undefined where its end was not seen. */
  | { type: 'command'; text: string; ok?: boolean }
  /** A check that Keelson ran itself, on the files as they are now. */
  | { type: 'check'; command: string; kind?: CheckKind; failed: boolean; tests?: number }
  /** A subagent or another tool, which may have done anything. */
  | { type: 'unseen' };

export interface Facts {
  /** Oldest first. */
  deeds: Deed[];
  /** The request asks for a change. */
  isWork: boolean;
  /** The files that the run has changed. */
  changed: string[];
  /** What the session did before this run. */
  earlier: { changed: string[]; ranCommands: boolean };
  /** Set when the latest prompt asks for more work, and nothing since can have done any. */
  isIdleTurn?: boolean;
  /** Why no test shows any of the change, where the experiments found that none does. */
  unshown?: string;
  /** No fewer than the tests that the run has added. */
  mostTestsAdded(): number;
  exists(path: string): boolean;
  /** A changed file that is in no commit, if none was made during the run. */
  uncommitted(): string | undefined;
  isUnpushed(): boolean;
}
