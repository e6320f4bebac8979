import { join } from 'node:path';
import { readVersioned } from '@keelson/workspace';

export const SPOOL_RESULT_VERSION = 1;

/** What became of a spool job. `out/<id>.json` is a copy for the agent, who could also write one there. */
export interface SpoolResult {
  v: number;
  id: string;
  /** Its language or verb. */
  kind: string;
  /** Null when it was ended. */
  exitCode: number | null;
  durationMs: number;
  timedOut: boolean;
  startedAt: string;
  endedAt: string;
  /** Why it did not run, or did not run to its end. */
  error?: 'refused' | 'no_toolchain' | 'bad_input' | 'interrupted' | 'closed' | 'too_much_output';
  /** It ran code, drove a browser or found something, so it can stand as evidence. */
  witnesses?: boolean;
  /** Of a job that witnesses: the start of its input and the end of its output, which say what it is evidence of. */
  excerpt?: string;
}

export const spoolResultFile = (root: string, id: string): string =>
  join(root, '.keelson', 'state', 'spool', 'results', `${encodeURIComponent(id)}.json`);

/** From Keelson's own state, which an agent's tools may not write. */
export const spoolResult = (root: string, id: string): SpoolResult | undefined =>
  readVersioned(spoolResultFile(root, id), SPOOL_RESULT_VERSION);
