import type { WatchRecords } from '@keelson/contracts/rules';
import { type RunView, recordsOf } from '@keelson/plugin-kit';

export const EVOLUTION = 'evolution';
export const SCARS = '.keelson/scars';

export type Records = WatchRecords & {
  /** The scars that the agent has heard of in this run. */
  warned: string[];
  /** A proposal that the user has yet to hear of, since only the agent sees what `finish` prints. */
  announce: string | null;
  /** A scar that the user approved in a prompt of this run. */
  approved: string;
  /** The agent has been asked for its lesson. */
  asked: boolean;
};

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, EVOLUTION);
