import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readVersioned } from '@keelson/workspace';
import type { Identity } from '@keelson/workspace/processes';

export const STATE_FOLDER = '.keelson/state/spool';
export const STATE_VERSION = 1;
/** A watcher that has not beaten for this long is dead. */
const DEAD_AFTER_MS = 30_000;

export interface Watcher extends Identity {
  /** The spool's folder, relative to the project. */
  folder: string;
  /** Marks the environment of what this watcher starts. */
  token: string;
}

export const inState = (root: string, ...names: string[]): string => join(root, STATE_FOLDER, ...names);

export const recordedWatcher = (root: string): Watcher | undefined =>
  readVersioned(inState(root, 'watcher.json'), STATE_VERSION);

export const spoolFolder = (root: string): string =>
  recordedWatcher(root)?.folder ?? `${existsSync(join(root, '.gm')) ? '.gm' : '.keelson'}/exec-spool`;

export const heartbeatFile = (root: string): string => join(root, spoolFolder(root), '.watcher.heartbeat');

export const outFile = (root: string, id: string, ending: 'out' | 'err' | 'json'): string =>
  join(root, spoolFolder(root), 'out', `${id}.${ending}`);

/** Goes by the heartbeat alone, since an agent's sandbox may not see the watcher's process. */
export function pulse(root: string): { state: 'running' | 'dead' | 'stopped'; ageMs?: number } {
  if (!recordedWatcher(root)) return { state: 'stopped' };
  const beat = statSync(heartbeatFile(root), { throwIfNoEntry: false });
  const ageMs = beat && Math.max(Math.round(Date.now() - beat.mtimeMs), 0);
  return { state: ageMs !== undefined && ageMs <= DEAD_AFTER_MS ? 'running' : 'dead', ageMs };
}
