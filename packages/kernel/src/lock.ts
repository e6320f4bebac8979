import { existsSync, mkdirSync, readdirSync, readlinkSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { errnoOf, KeelsonError } from '@keelson/protocol';
import { uniqueSuffix } from '@keelson/workspace';
import { messages } from './messages.ts';

export interface Lock {
  /** False once another process has taken the lock over. */
  held(): boolean;
  release(): void;
}

const WAIT_LIMIT_MS = 40_000;
/** For a holder that is stuck, or whose process id says nothing here (a sandbox, a reused id). */
const HOLD_LIMIT_MS = 30_000;

/**
 * A lock is a folder that holds one entry, named for its holder. It appears by a rename, which fails while another
 * entry is there. Taking over removes the dead holder's entry by name, so it can never remove a live successor's.
 * Lock libraries wait seconds for a dead holder and cost a hook several milliseconds to load; this does neither.
 */
export async function acquire(path: string): Promise<Lock> {
  const holder = `${processSpace()}-${uniqueSuffix()}`;
  const draft = `${path}-${holder}`;
  const deadline = Date.now() + WAIT_LIMIT_MS;
  for (let pause = 1; ; pause = Math.min(pause * 2, 40)) {
    mkdirSync(join(draft, holder), { recursive: true });
    try {
      renameSync(draft, path);
      return { held: () => existsSync(join(path, holder)), release: () => vacate(path, holder) };
    } catch (error) {
      rmSync(draft, { recursive: true, force: true });
      if (!['ENOTEMPTY', 'EEXIST', 'EPERM'].includes(errnoOf(error) ?? '')) throw error;
    }
    if (Date.now() > deadline) throw new KeelsonError(messages.lockBusy({ path }));
    evictIfDead(path);
    await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random())));
  }
}

function vacate(path: string, holder?: string): void {
  try {
    if (holder) rmdirSync(join(path, holder));
    rmdirSync(path);
  } catch {
    // Another process removed it first, or already holds it.
  }
}

function evictIfDead(path: string): void {
  try {
    const [holder] = readdirSync(path);
    const [space, pid] = holder?.split('-') ?? [];
    const stuck = !holder || Date.now() - statSync(join(path, holder)).mtimeMs > HOLD_LIMIT_MS;
    if (stuck || (space === processSpace() && !isAlive(Number(pid)))) vacate(path, holder);
  } catch {
    // It was released meanwhile.
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === 'EPERM';
  }
}

/** Process ids compare only within one namespace, and Linux sandboxes make their own. */
function processSpace(): string {
  try {
    return process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid').replace(/\D/g, '') : process.platform;
  } catch {
    return 'unknown';
  }
}
