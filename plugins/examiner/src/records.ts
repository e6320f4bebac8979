import { type RunView, recordsOf } from '@keelson/plugin-kit';

/** A test that failed when it was handed in. Its code is kept in the run's folder, under `id`. */
export type Challenge = {
  id: string;
  path: string;
  /** The user's words that it shows unmet. */
  quote: string;
  /** Its latest run. */
  last: { tree: string; passed: boolean; output: string };
  /** The worker has been shown it, so the examiner can no longer take it back. */
  isPut?: boolean;
  dispute?: { why: string; tree: string };
};

export type Records = {
  /** `examiner` is a subagent's id or a host's name, and absent when no second agent was seen. */
  examination: { examiner?: string; challenges: Challenge[] };
  /** Why an examination that was due could not be held. */
  missed: string;
  hasDispute: boolean;
};

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, 'examiner');

export const challengesIn = (run: RunView): Challenge[] => recordsIn(run).examination?.challenges ?? [];

export const withChallenges = (run: RunView, challenges: Challenge[]): Pick<Records, 'examination'> => ({
  examination: { ...recordsIn(run).examination, challenges },
});
