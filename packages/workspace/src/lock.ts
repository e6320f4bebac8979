import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { defineMessages, errnoOf, KeelsonError } from '@keelson/protocol';
import { uniqueSuffix } from './files.ts';
import { isAlive, processSpace } from './processes.ts';

const messages = defineMessages('kernel', {
  lockBusy: '{path} stayed locked. If no Keelson process is running, delete that folder.',
});

export interface Lock {
  /** False once another process has taken the lock over. */
  held(): boolean;
  release(): void;
}

const FREE = 'free';
const WAIT_LIMIT_MS = 40_000;
/** For a holder that is stuck, or whose process id says nothing here (a sandbox, a reused id). */
const HOLD_LIMIT_MS = 30_000;

/**
 * A lock is a folder with one file, named `free` or after its holder. Taking it, from nobody or from a dead holder, is
 * one rename, which only one process can win. Lock libraries wait seconds for a dead holder and cost a hook several
 * milliseconds to load; this does neither.
 */
export async function acquire(folder: string): Promise<Lock> {
  const deadline = Date.now() + WAIT_LIMIT_MS;
  const space = processSpace();
  const place = (name: string): string => `${folder}${sep}${name}`;
  for (let pause = 1; ; pause = Math.min(pause * 2, 40)) {
    const own = `${space}-${Date.now()}-${uniqueSuffix()}`;
    const take = (from: string): boolean => renamed(place(from), place(own));
    const contend = (): boolean => {
      const [holder] = namesIn(folder);
      return holder === undefined ? create(folder, own) : isGone(holder, space) && take(holder);
    };
    if (take(FREE) || contend()) {
      return { held: () => existsSync(place(own)), release: () => void renamed(place(own), place(FREE)) };
    }
    if (Date.now() > deadline) throw new KeelsonError(messages.lockBusy({ path: folder }));
    await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random())));
  }
}

/** False when another process got there first. */
function renamed(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (['ENOENT', 'ENOTEMPTY', 'EEXIST', 'EPERM', 'EBUSY'].includes(errnoOf(error) ?? '')) return false;
    throw error;
  }
}

const namesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).filter((name) => name === FREE || /^\w+-\d+-\d+-/.test(name)) : [];

/** The folder appears whole, by a rename that fails if it already holds a file. */
function create(folder: string, holder: string): boolean {
  const draft = `${folder}-${holder}`;
  mkdirSync(draft, { recursive: true });
  writeFileSync(`${draft}${sep}${holder}`, '');
  try {
    // Windows does not rename over an empty folder.
    if (process.platform === 'win32') rmdirSync(folder);
  } catch {
    // It is not there, or not empty.
  }
  if (renamed(draft, folder)) return true;
  rmSync(draft, { recursive: true });
  return false;
}

function isGone(holder: string, space: string): boolean {
  const [holderSpace, since, pid] = holder.split('-');
  if (holder === FREE || Math.abs(Date.now() - Number(since)) > HOLD_LIMIT_MS) return true;
  return holderSpace === space && !isAlive({ pid: Number(pid) });
}
