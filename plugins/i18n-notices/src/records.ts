import type { RunState } from '@keelson/contracts/kernel';
import { recordsOf } from '@keelson/plugin-kit';
import type { Terms } from './scope.ts';

/** What must outlive a return to an earlier stage. */
interface Records {
  /** The language of the latest prompt that showed one. */
  input: string;
  /** The keys of the notices that were given. */
  told: string[];
  /** The plan as the user last heard of it. */
  scope: Terms;
  /** The tasks that the user has heard of. */
  lanes: string[];
}

export const recordsIn = (state: Readonly<RunState>): Partial<Records> => recordsOf<Records>({ state }, 'i18n-notices');
