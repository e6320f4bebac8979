import type { MemoryRecallPacket } from '@keelson/contracts/memory';
import type { WatchRecords } from '@keelson/contracts/rules';
import { type DataOf, type RunView, recordsOf } from '@keelson/plugin-kit';

export type Hits = DataOf<typeof MemoryRecallPacket>['hits'];

export type Records = WatchRecords & {
  /** Ids that the agent has heard in this session. Each run takes them over from the one before. */
  told: string[];
  /** The latest search. A return to Fetch may come from a sandbox that cannot open the store. */
  search: { turn: number; hits: Hits };
  /** What the user has yet to hear of, since only the agent sees what a command prints. */
  unannounced: string[] | null;
};

export const MEMORY = 'memory';

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, MEMORY);

export function toldSoFar(run: RunView): string[] {
  const { told } = recordsIn(run);
  if (told) return told;
  const [state] = run.earlier();
  return (state && recordsIn({ state }).told) ?? [];
}
