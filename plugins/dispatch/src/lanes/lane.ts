// A lane from where it stands to its end: a refusal that its worker can mend goes back to it, a bounded number of times.
import type { Lane, LaneJob, LaneWorker } from '@keelson/contracts/dispatch';
import { type WorkerTask, waitsFor } from '@keelson/contracts/route';
import { pathsOf, sha256 } from '@keelson/workspace';
import { laneIn, laneUpdate, type Progress, progressIn, type Terms } from '../records.ts';
import type { Reader } from './answer.ts';
import { attempt } from './attempt.ts';
import { type Driver, nameOf, record } from './driver.ts';
import { feedbackOn } from './judge.ts';

export interface Work extends Pick<LaneJob, 'rank' | 'alone' | 'readOnly' | 'check'> {
  task: WorkerTask;
  from: string;
  brief(feedback?: string): Promise<string> | string;
  reader?: Reader;
}

const SCHEMA_RETRIES = 2;
const MAX_LISTED_FILES = 1_000;

export const workerFor = ({ exec }: WorkerTask, { worker }: Terms): LaneWorker =>
  exec === undefined && worker ? worker : { exec: exec ?? '' };

export function newLane(task: WorkerTask, terms: Terms): Lane {
  const worker = workerFor(task, terms);
  return {
    v: 1,
    task: task.id,
    subject: task.subject.slice(0, 200),
    status: 'waiting',
    worker: 'host' in worker ? worker.host : 'command',
    after: waitsFor(task),
    attempts: [],
    files: [],
  };
}

export const filesBetween = ({ context }: Driver, from: string, to: string): string[] =>
  pathsOf(context.workspace.changes(from, to)).slice(0, MAX_LISTED_FILES);

export async function jobOf(driver: Driver, work: Work, progress: Progress): Promise<LaneJob> {
  const { task, rank, alone, readOnly, check } = work;
  const { run, terms } = driver;
  const terse = {
    task: { id: task.id, subject: task.subject, files: task.files },
    attempt: progress.attempt,
    from: (!readOnly && progress.tree) || work.from,
    worker: workerFor(task, terms),
    timeoutMs: terms.timeoutMs,
  };
  const key = [run.state.id, nameOf(task.id), sha256(JSON.stringify([terse, progress.go])).slice(0, 12)].join('-');
  return { ...terse, key, run: run.state.id, brief: await work.brief(progress.feedback), rank, alone, readOnly, check };
}

/** True when it ended well. */
export async function runLane(driver: Driver, work: Work): Promise<boolean> {
  const { run, terms } = driver;
  const { task, from } = work;
  for (;;) {
    const before = { ...progressIn(run, task.id), from };
    const job = await jobOf(driver, work, before);
    const ended = await attempt(driver, laneIn(run, task.id) ?? newLane(task, terms), before, job, work.reader);
    const { tree, reading, refusal, findings } = ended;
    const lane = { ...ended.lane, files: work.readOnly ? [] : filesBetween(driver, from, tree) };
    if (!refusal) {
      const output = reading && 'value' in reading ? reading.value : undefined;
      const done = { ...before, tree, findings, feedback: undefined };
      await record(driver, laneUpdate({ ...lane, status: 'done', output, patch: undefined }, done));
      return true;
    }
    const isInvalid = refusal.outcome === 'invalid_output';
    const invalidAnswers = (before.invalidAnswers ?? 0) + Number(isInvalid);
    const hasTries = isInvalid
      ? invalidAnswers <= SCHEMA_RETRIES
      : before.attempt - invalidAnswers < terms.attempts &&
        (tree !== before.tree || before.attempt === invalidAnswers + 1);
    if (!refusal.mendable || !hasTries) {
      const failed = { ...before, unfinished: tree, findings, failure: refusal.objection };
      await record(driver, laneUpdate({ ...lane, status: 'failed', patch: lane.attempts.at(-1)?.patch }, failed));
      return false;
    }
    const feedback = feedbackOn(refusal.objection);
    await record(driver, laneUpdate(lane, { ...before, attempt: before.attempt + 1, tree, invalidAnswers, feedback }));
  }
}
