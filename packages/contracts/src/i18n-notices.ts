import type { Text, Verdict } from '@keelson/protocol';
import type { RunView, Service } from './kernel/plugin.ts';

export interface ClosureLinesApi {
  /** Whole sentences that the user should read when `run` ends. Most runs have none. */
  of(run: RunView, verdict: Verdict): Text[];
}
/** Any number of plugins may provide it. */
export const ClosureLines: Service<ClosureLinesApi> = { id: 'keelson.dev/closureLines/v1' };
