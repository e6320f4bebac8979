// Whether an attempt stands, and if not, what its worker is told.

import type { LaneAttempt, LaneJob, LaneResult } from '@keelson/contracts/dispatch';
import { OUTSIDE_LANE } from '@keelson/contracts/dispatch';
import { scopeOf } from '@keelson/contracts/spine';
import { type Objection, type Text, textOf } from '@keelson/plugin-kit';
import { fileKind, isToolMade, pathsOf } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Progress } from '../records.ts';
import type { Reading } from './answer.ts';
import type { Driver } from './driver.ts';

export interface Refusal {
  outcome: LaneAttempt['outcome'];
  objection: Objection;
  /** The worker can be asked to mend it. */
  mendable: boolean;
}

export interface Attempted {
  job: LaneJob;
  result: LaneResult;
  progress: Progress;
  reading?: Reading;
  outputFile: string;
}

const NOT_FOUND = [127, 9009];

/** What a lane changed that is not among its files. Tests and what tools write come with the work. */
export async function strays({ context }: Driver, { job, result, progress }: Attempted): Promise<string[]> {
  if (job.alone || job.task.files.length === 0) return [];
  const changed = pathsOf(context.workspace.changes(progress.from ?? job.from, result.tree));
  return (await scopeOf(job.task.files)).outside(changed).filter((path) => fileKind(path) !== 'test');
}

export function refusalOf(driver: Driver, attempted: Attempted, outside: string[]): Refusal | undefined {
  const { job, result, reading, outputFile: file } = attempted;
  const task = job.task.id;
  const refuse = (outcome: Refusal['outcome'], code: string, message: Text, repairAction: Text): Refusal => ({
    outcome,
    objection: { code, subject: task, message, repairAction, repairOwner: 'user' },
    mendable: code !== 'worker_failed' && code !== 'lane_conflict',
  });
  const output = result.tail && `\n${result.tail}`;
  const seconds = job.timeoutMs / 1000;
  if (result.timedOut) {
    const message = messages.timedOut({ task, seconds, output });
    return refuse('timed_out', 'worker_failed', message, messages.repairTimeout({ file }));
  }
  if (result.exitCode !== 0) {
    const { exitCode: status } = result;
    const message = status === null ? messages.killed({ task, output }) : messages.exited({ task, status, output });
    const missing = 'host' in job.worker && NOT_FOUND.includes(status ?? 0) && job.worker.host;
    const repair = missing ? messages.installHost({ host: missing }) : messages.repairWorker({ file });
    return refuse('crashed', 'worker_failed', message, repair);
  }
  if (reading && 'problem' in reading) {
    const message = messages.invalidAnswer({ task, problem: reading.problem });
    return refuse('invalid_output', 'output_invalid', message, messages.repairAnswer());
  }
  const { options, project } = driver.context;
  if (outside.length > 0 && (options.strict?.laneFilesOnly ?? project.mode === 'strict')) {
    const message = messages.outsideFiles({ task, files: outside.slice(0, 10).join(', ') });
    return refuse('outside_files', OUTSIDE_LANE, message, messages.repairOutside());
  }
  // An agent that is told of a conflict may well rewrite a line to hold both changes. A command cannot have read that.
  const lost = 'exec' in job.worker ? overwritten(driver, attempted) : [];
  if (lost.length > 0) {
    const message = messages.overwrote({ task, files: lost.join(', ') });
    return refuse('overwrote', 'lane_conflict', message, messages.repairConflict());
  }
  const { check } = result;
  if (!check || check.exitCode === 0) return undefined;
  const failed = { task, command: job.check ?? '', output: check.tail && `\n${check.tail}` };
  const message = check.timedOut ? messages.checkTimedOut({ ...failed, seconds }) : messages.checkFailed(failed);
  return refuse('check_failed', 'check_failed', message, messages.repairCheck());
}

/** The files of a conflict in which a lane, done again on top of the others, has undone what they did. */
export function overwritten({ context: { workspace }, terms }: Driver, { job, result, progress }: Attempted): string[] {
  const { follows, from } = progress;
  if (!follows || !from || job.alone) return [];
  const theirs = new Map(workspace.changes(terms.origin, from).map((change) => [change.path, change]));
  const linesOf = (blob?: string): Set<string> =>
    new Set((blob ? (workspace.text(blob) ?? blob) : '').split('\n').map((line) => line.trim()));
  return workspace
    .changes(from, result.tree)
    .filter(({ path, before, after }) => {
      if (!follows.files.includes(path) || isToolMade(path)) return false;
      if (!before) return theirs.has(path);
      const [original, now] = [linesOf(theirs.get(path)?.before), linesOf(after)];
      return [...linesOf(before)].some((line) => line && !original.has(line) && !now.has(line));
    })
    .map(({ path }) => path);
}

export const feedbackOn = ({ message, repairAction }: Pick<Objection, 'message' | 'repairAction'>): string =>
  `${textOf(message)}\n${textOf(repairAction)}`;
