// One attempt at a task: out to the pool, back, judged and logged.

import {
  type Lane,
  type LaneAttempt,
  type LaneJob,
  type LaneResult,
  type LaneWorker,
  OUTSIDE_LANE,
  totalUsage,
  type Usage,
} from '@keelson/contracts/dispatch';
import type { Finding } from '@keelson/plugin-kit';
import { noteTraits } from '../local/unhashed.ts';
import { messages } from '../messages.ts';
import { laneUpdate, type Progress } from '../records.ts';
import type { Reader, Reading } from './answer.ts';
import { type Driver, keepPatch, laneFile, record, shown } from './driver.ts';
import { type Attempted, overwritten, type Refusal, refusalOf, strays } from './judge.ts';

export interface Ended {
  /** With this attempt. The caller logs it, together with what comes of it. */
  lane: Lane;
  tree: string;
  reading?: Reading;
  refusal?: Refusal;
  findings: Finding[];
}

const MAX_NAMED = 5;

export async function attempt(
  driver: Driver,
  earlier: Lane,
  progress: Progress,
  job: LaneJob,
  reader?: Reader,
): Promise<Ended> {
  const { signal, now } = driver.context;
  const time = (): string => new Date(now()).toISOString();
  const stem = laneFile(driver, earlier.task, String(earlier.attempts.length + 1));
  const outputFile = shown(driver, `${stem}.log`);
  let entry: LaneAttempt = { attempt: job.attempt, outcome: 'running', startedAt: time(), outputFile };
  const laneNow = (status: Lane['status']): Lane => {
    const attempts = [...earlier.attempts, entry];
    const usage = totalUsage(attempts.map((each) => each.usage));
    return { ...earlier, status, attempts, usage, startedAt: attempts[0]?.startedAt, endedAt: entry.endedAt };
  };

  let logged: Promise<void> | undefined;
  const started = (place?: string): void => {
    entry = { ...entry, startedAt: time(), place };
    const update = laneUpdate(laneNow('running'), progress);
    logged = (logged ?? Promise.resolve()).then(() => record(driver, update));
    logged.catch(() => {});
  };
  signal.throwIfAborted();
  let result: LaneResult;
  try {
    result = await driver.pool.run(job, { signal, outputFile: `${stem}.log`, started });
  } catch (error) {
    await logged;
    entry = { ...entry, outcome: 'interrupted', endedAt: time() };
    if (logged) await record(driver, laneUpdate(laneNow('interrupted')));
    throw error;
  }
  noteTraits(driver.run.folder, driver.context.workspace, job.from, result);
  await logged;
  const { exitCode, toolCalls, refusedCalls, tree } = result;
  const usage = priced(driver, job.worker, result.usage);
  entry = { ...entry, endedAt: time(), exitCode, usage, toolCalls, refusedCalls };
  const kept = (): string | undefined => keepPatch(driver, `${stem}.patch`, progress.from ?? job.from, tree);
  // A worker that Ctrl-C ended has not failed, and a check that it ended has said nothing.
  if (signal.aborted && (exitCode !== 0 || (job.check && result.check?.exitCode !== 0))) {
    entry = { ...entry, outcome: 'interrupted', patch: kept() };
    await record(driver, laneUpdate({ ...laneNow('interrupted'), patch: entry.patch }));
    throw signal.reason;
  }

  const reading = exitCode === 0 ? await reader?.(result.answer) : undefined;
  const attempted = { job, result, progress, reading, outputFile };
  const outside = await strays(driver, attempted);
  const refusal = refusalOf(driver, attempted, outside);
  entry = { ...entry, outcome: refusal?.outcome ?? 'passed', patch: refusal && kept() };
  const lane = laneNow('running');
  if (reading) {
    const before = lane.schemaValidationAttempts ?? [];
    const violationDetail = 'problem' in reading ? reading.problem : undefined;
    const validation = { attempt: before.length + 1, passed: 'value' in reading, violationDetail };
    lane.schemaValidationAttempts = [...before, validation];
  }
  return { lane, tree, reading, refusal, findings: findingsOn(driver, attempted, outside) };
}

function priced({ context }: Driver, worker: LaneWorker, usage: Usage | undefined): Usage | undefined {
  const price = 'host' in worker ? context.options.hosts[worker.host]?.price : undefined;
  if (!usage || !price || usage.costUsd !== undefined) return usage;
  const { inputTokens, cachedTokens, outputTokens } = usage;
  const input = (inputTokens - cachedTokens) * price.input + cachedTokens * (price.cached ?? price.input);
  return { ...usage, costUsd: (input + outputTokens * price.output) / 1e6 };
}

function findingsOn(driver: Driver, attempted: Attempted, outside: string[]): Finding[] {
  const { job, result } = attempted;
  const task = job.task.id;
  const each = (files: string[], code: string, message: Finding['message']): Finding[] =>
    files.slice(0, MAX_NAMED).map((file) => ({ code, severity: 'medium', file, message }));
  const unhooked = 'host' in job.worker && !job.readOnly && result.exitCode === 0 && !result.toolCalls;
  return [
    ...each(result.ignored, 'ignored_not_applied', messages.ignoredNotApplied()),
    ...each(result.installed, 'installed_not_applied', messages.installedNotApplied({ task })),
    ...each(outside, OUTSIDE_LANE, messages.outsideFile({ task })),
    ...each(overwritten(driver, attempted), 'lane_overwrote', messages.rewrote({ task })),
    ...(unhooked
      ? [{ code: 'worker_not_hooked', severity: 'low', message: messages.notHooked({ task }) } as const]
      : []),
  ];
}
