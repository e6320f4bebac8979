import type { Entry } from '@keelson/protocol';
import type { RunView, Service } from './kernel/plugin.ts';
import type { RunState } from './kernel/state.ts';

/** A rollback of a run, or the undoing of one. */
export type RollbackRecord = { at: string; undone: boolean; files: string[] };

/** Runs that an earlier release stored have the record under `workflow`. */
const RECORDERS = ['rollback', 'workflow'];

export const latestRollback = ({ records }: Readonly<RunState>): RollbackRecord | undefined =>
  RECORDERS.map((plugin) => records[plugin]?.rollback as RollbackRecord | undefined).find(Boolean);

/** The rollback that a log entry records, if it records one. */
export const rollbackIn = (entry: Entry): RollbackRecord | undefined =>
  entry.type === 'records' && RECORDERS.includes(entry.plugin)
    ? (entry.values.rollback as RollbackRecord | undefined)
    : undefined;

export interface SafekeepingApi {
  /**
   * Keeps a copy of each file or folder that the tool call `call` is about to delete or overwrite, for `keelson rollback`
   * to restore. Paths are absolute, and may be ignored or lie outside the project.
   * Returns those that it could not keep whole, which the user must then be asked about.
   */
  keep(paths: string[], run: RunView, call: string): string[];
}
export const Safekeeping: Service<SafekeepingApi> = { id: 'keelson.dev/safekeeping/v1' };
