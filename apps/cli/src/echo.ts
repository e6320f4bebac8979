// With Keelson installed twice (for the user and in the project, or as a plugin too), a host may fire two hooks with one
// payload. The first leaves a note, and the second finds it and keeps silent. So neither is silent unless the other ran.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errnoOf } from '@keelson/protocol';
import { checksum } from '@keelson/workspace';
import { keelsonHome } from './homes.ts';

const STALE_MS = 120_000;
/** About one call in so many clears the notes that no second hook came for. */
const SWEEP_EVERY = 32;

const allNotes = (): string => join(keelsonHome(), 'echoes');

/** Spares the remaining hooks the notes. A marked hook that is still installed starts them again. */
export const stopNotes = (): void => rmSync(allNotes(), { recursive: true, force: true });

export function isEcho(host: string, payload: string, mark: string | undefined): boolean {
  const [folder, via] = [join(allNotes(), host), mark || 'project'];
  const isDated = payload.includes('"timestamp":');
  // Two calls may be alike to the millisecond, and each needs its answer. The kernel counts a start once.
  if (isDated && payload.includes('"PreToolUse"')) return false;
  try {
    // Only a marked hook makes the folder, so with one plain install this costs one look.
    if (mark) mkdirSync(folder, { recursive: true });
    else if (!statSync(folder, { throwIfNoEntry: false })) return false;
    const hash = checksum(payload) >>> 0;
    if (hash % SWEEP_EVERY === 0) clearStale(folder);
    return isTaken(join(folder, `${payload.length}-${hash}`), via, isDated);
  } catch {
    return false;
  }
}

/** A dated payload is never sent anew, so its note stays for any further hook. */
function isTaken(note: string, via: string, isDated: boolean): boolean {
  try {
    writeFileSync(note, via, { flag: 'wx' });
    return false;
  } catch (error) {
    // A note of its own means that the host has sent the same payload anew. An empty one is being written by the other.
    if (errnoOf(error) !== 'EEXIST' || readFileSync(note, 'utf8') === via) return false;
    if (!isDated) rmSync(note, { force: true });
    return true;
  }
}

function clearStale(folder: string): void {
  for (const note of readdirSync(folder).map((name) => join(folder, name))) {
    const written = statSync(note, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > STALE_MS) rmSync(note, { force: true });
  }
}
