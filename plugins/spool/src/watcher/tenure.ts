// One watcher to a project. Only the recorded process is ever ended, and never one that was given its id later.
import { mkdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { privateFolder } from '@keelson/workspace';
import { acquire } from '@keelson/workspace/lock';
import { isAlive } from '@keelson/workspace/processes';
import { inState, pulse, recordedWatcher } from '../places.ts';
import { send } from '../system/processes.ts';

const GRACE_MS = 4_000;

export async function alone<Result>(root: string, work: () => Result | Promise<Result>): Promise<Result> {
  privateFolder(root, 'state');
  mkdirSync(inState(root), { recursive: true });
  const lock = await acquire(inState(root, 'lock'));
  try {
    return await work();
  } finally {
    lock.release();
  }
}

export function isWatching(root: string): boolean {
  const watcher = recordedWatcher(root);
  return watcher !== undefined && pulse(root).state === 'running' && isAlive(watcher);
}

export async function endWatcher(root: string): Promise<void> {
  const watcher = recordedWatcher(root);
  if (!watcher) return;
  // A watcher without a pulse would not hear a polite request.
  const signals = pulse(root).state === 'running' ? (['SIGTERM', 'SIGKILL'] as const) : (['SIGKILL'] as const);
  for (const signal of signals) {
    if (isAlive(watcher)) send(watcher.pid, signal);
    for (const limit = Date.now() + GRACE_MS; isAlive(watcher) && Date.now() < limit; ) await setTimeout(25);
  }
}
