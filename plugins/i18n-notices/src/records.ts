import { type RunState, recordsOf } from '@keelson/plugin-kit';

/** What must outlive a return to an earlier stage. */
interface Records {
  /** The language of the latest prompt that showed one. */
  input: string;
  /** The keys of the notices that were given. */
  told: string[];
}

export const recordsIn = (state: Readonly<RunState>): Partial<Records> => recordsOf<Records>({ state }, 'i18n-notices');
