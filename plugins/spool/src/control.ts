// The watcher as seen from outside: starting it, stopping it, and waiting for its work.
import { spawn } from 'node:child_process';
import { closeSync, openSync, rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { type SpoolResult, spoolResult } from '@keelson/contracts/spool';
import { EXIT, KeelsonError, textOf } from '@keelson/plugin-kit';
import { readOutput } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Spooling } from './options.ts';
import { heartbeatFile, inState, pulse, recordedWatcher, spoolFolder } from './places.ts';
import { type Streams, streamsOf } from './results.ts';
import { claimedIds, recover } from './watcher/claims.ts';
import { inputsIn } from './watcher/inbox.ts';
import { alone, endWatcher, isWatching } from './watcher/tenure.ts';

const POLL_MS = 40;
const START_LIMIT_MS = 30_000;
/** A job may be dropped and waited for in one reply, in either order. */
const APPEAR_MS = 2_000;
const SHOWN_BYTES = 20_000;

export interface Status extends ReturnType<typeof pulse> {
  pid?: number;
  folder: string;
  running: string[];
  queued: string[];
  summary: string;
}

export function status(root: string): Status {
  const beat = pulse(root);
  const [folder, pid] = [spoolFolder(root), recordedWatcher(root)?.pid];
  const [queued, running] = [inputsIn(root).map(({ id }) => id), claimedIds(root)];
  const summary = {
    running: messages.running({ folder, pid: pid ?? 0, running: running.length, queued: queued.length }),
    dead: messages.dead(),
    stopped: messages.stopped(),
  }[beat.state];
  return { ...beat, pid, folder, running, queued, summary: textOf(summary) };
}

export async function start({ project: { root }, env }: Spooling): Promise<Status> {
  if (await alone(root, () => isWatching(root))) return status(root);
  const logFile = inState(root, 'watcher.log');
  const log = openSync(logFile, 'w');
  const child = spawn(process.execPath, [process.argv[1] ?? '', '-C', root, 'spool', 'serve'], {
    cwd: root,
    env,
    detached: true,
    stdio: ['ignore', log, log],
    windowsHide: true,
  });
  closeSync(log);
  child.unref();
  for (const limit = Date.now() + START_LIMIT_MS; Date.now() < limit; await setTimeout(POLL_MS)) {
    // It also exits when another, started at the same moment, got there first.
    const hasExited = child.exitCode !== null || child.signalCode !== null;
    if ((hasExited || recordedWatcher(root)?.pid === child.pid) && isWatching(root)) {
      const now = status(root);
      return { ...now, summary: [now.summary, textOf(messages.howToUse({ folder: now.folder }))].join('\n') };
    }
    if (hasExited) break;
  }
  child.kill();
  throw new KeelsonError(messages.didNotStart({ output: readOutput(logFile, 1_000).trim() }));
}

export async function stop({ project: { root } }: Spooling): Promise<Status> {
  await alone(root, async () => {
    await endWatcher(root);
    recover(root);
    for (const file of [heartbeatFile(root), inState(root, 'watcher.json')]) rmSync(file, { force: true });
  });
  return status(root);
}

export async function waitFor(
  root: string,
  id: string,
  limitMs: number,
  signal: AbortSignal,
): Promise<SpoolResult & Streams> {
  for (const since = Date.now(); ; await setTimeout(POLL_MS, undefined, { signal })) {
    // In the order that a job moves, so that it cannot slip between two looks. A result may be an earlier job's.
    const isDue = inputsIn(root).some((input) => input.id === id) || claimedIds(root).includes(id);
    const result = isDue ? undefined : spoolResult(root, id);
    if (result) return { ...result, excerpt: undefined, ...streamsOf(root, id, SHOWN_BYTES) };
    const [waited, folder] = [Date.now() - since, spoolFolder(root)];
    if (pulse(root).state !== 'running') throw new KeelsonError(messages.nobodyWatches());
    if (!isDue && waited >= Math.min(APPEAR_MS, limitMs)) throw new KeelsonError(messages.noSuchJob({ id, folder }));
    if (waited >= limitMs) throw new KeelsonError(messages.stillRuns({ id, folder }), EXIT.notVerified);
  }
}
