// Finds the run to go on with, and makes its lanes ready for that.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Lane } from '@keelson/contracts/dispatch';
import type { Runs } from '@keelson/contracts/kernel';
import { KeelsonError, lanesOf, type RunControl } from '@keelson/plugin-kit';
import { type Driver, record } from '../lanes/driver.ts';
import { messages } from '../messages.ts';
import { laneUpdate, progressIn, recordsIn, type Updates } from '../records.ts';
import { DRAFT } from '../tasks.ts';

/** Most of a project's runs are those of its hooks. */
const RUNS_SEARCHED = 500;

function latestOrder(runs: Runs): RunControl | undefined {
  for (const id of runs.ids().slice(0, RUNS_SEARCHED)) {
    try {
      const run = runs.get(id);
      if (recordsIn(run).terms) return run;
    } catch {
      // A run that was killed before its first line has nothing to go on from.
    }
  }
  return undefined;
}

export function runToResume(runs: Runs, which: string | true): RunControl {
  const run = which === true ? latestOrder(runs) : runs.get(which);
  if (!run) throw new KeelsonError(messages.nothingToResume());
  if (!recordsIn(run).terms) throw new KeelsonError(messages.notResumable({ run: run.state.id }));
  return run;
}

/** A lane that was interrupted repeats only its last attempt. One that failed begins anew. */
export async function reopen(driver: Driver): Promise<void> {
  const { run, context } = driver;
  const { merged } = recordsIn(run);
  const updates: Updates = run.state.closed?.verdict === 'failed' ? { repairs: null } : {};
  for (const lane of lanesOf(run).filter(({ status }) => status !== 'done')) {
    const { failure, unfinished, ...progress } = progressIn(run, lane.task);
    const attempts = lane.attempts.map((attempt) => {
      if (attempt.outcome !== 'running') return attempt;
      const patch = attempt.outputFile?.replace(/\.log$/, '.patch');
      const isKept = patch && existsSync(join(context.project.root, patch));
      return { ...attempt, outcome: 'interrupted' as const, ...(isKept && { patch }) };
    });
    // Once the lanes are merged, only a repair can have been under way.
    const status: Lane['status'] = merged && lane.task !== DRAFT ? 'done' : 'waiting';
    const go = progress.go + (failure ? 1 : 0);
    const next = failure && !merged ? { go, attempt: 1, follows: progress.follows } : { ...progress, go };
    Object.assign(updates, laneUpdate({ ...lane, status, attempts }, next));
  }
  await record(driver, updates);
  await run.returnTo('Critical', messages.resumed());
}
