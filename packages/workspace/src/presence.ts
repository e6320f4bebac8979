// A file by which one process tells others that it is still at work.
import { rmSync, statSync, utimesSync } from 'node:fs';
import { readVersioned, writeAtomically } from './files.ts';
import { isAlive, processSpace } from './processes.ts';

export interface Presence {
  pid: number;
  /** The namespace in which the id holds, and when that process started. */
  space?: string;
  since?: string;
}

const HEARTBEAT_MS = 5_000;
const SILENCE_MS = 60_000;

/** Touches the file until the returned function is called. */
export function beat(file: string): () => void {
  const timer = setInterval(() => {
    if (statSync(file, { throwIfNoEntry: false })) utimesSync(file, new Date(), new Date());
  }, HEARTBEAT_MS).unref();
  return () => clearInterval(timer);
}

/** A process in another namespace is known only by its heartbeat. */
export function isPresent({ pid, space, since }: Presence, file: string): boolean {
  if (space === processSpace()) return isAlive({ pid, started: since || undefined });
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MS;
}

const attendanceIn = (folder: string): string => `${folder}/attended.json`;

/** While `work` lasts, `isAttended` holds for the folder. It ends with the process, however that ends. */
export async function attending<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const file = attendanceIn(folder);
  writeAtomically(file, JSON.stringify({ v: 1, pid: process.pid, space: processSpace() }));
  const stop = beat(file);
  try {
    return await work();
  } finally {
    stop();
    rmSync(file, { force: true });
  }
}

export function isAttended(folder: string): boolean {
  const presence = readVersioned<Presence>(attendanceIn(folder), 1);
  return presence !== undefined && isPresent(presence, attendanceIn(folder));
}
