import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LanePool } from '@keelson/contracts/dispatch';
import type { Contribution, OperationContext, RunControl, RunView } from '@keelson/plugin-kit';
import { pathWithin, sha256 } from '@keelson/workspace';
import type { Slot } from '../local/slot.ts';
import type { Options } from '../options.ts';
import type { Terms, Updates } from '../records.ts';
import type { Merger } from './merge.ts';

/** All that the command which drives a run has in hand. */
export interface Driver {
  run: RunControl;
  terms: Terms;
  context: OperationContext<Options>;
  pool: LanePool;
  /** The copy in which the merged work is reviewed and verified. */
  bench: Slot;
  merger: Merger;
  /** Why the latest Execution broke off, when no worker is to blame. */
  fault?: string;
}

/** By run folder. A stage's listener only reads its run, and lanes must be logged while the stage goes on. */
export const drivers = new Map<string, Driver>();

export const record = ({ run }: Pick<Driver, 'run'>, records: Updates): Promise<void> =>
  run.contribute({ records: records as Contribution['records'] });

/** A task's id may be any text, and a disk may ignore case. */
export const nameOf = (task: string): string =>
  /^[a-z\d][a-z\d-]{0,39}$/.test(task)
    ? task
    : `${task.replace(/[^a-z\d]+/gi, '').slice(0, 30)}-${sha256(task).slice(0, 8)}`;

export const laneFile = ({ run }: { run: RunView }, task: string, name: string): string =>
  join(run.folder, 'lanes', nameOf(task), name);

export const shown = ({ context }: Pick<Driver, 'context'>, file: string): string =>
  pathWithin(context.project.root, file) ?? file;

/** Returns the patch's project path, unless the trees are the same. */
export function keepPatch(driver: Driver, file: string, from?: string, to?: string): string | undefined {
  if (!from || !to || from === to) return undefined;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, driver.context.workspace.patch(from, to));
  return shown(driver, file);
}
