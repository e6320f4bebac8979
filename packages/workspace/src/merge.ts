// A separate entry, so that no hook loads it.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runGit } from './git.ts';

export interface Merged {
  /** With git's conflict markers, unless it is `clean`. */
  bytes: Buffer;
  clean: boolean;
}

/** `git merge-file` exits with the number of conflicts. */
const CONFLICT_COUNTS = Array.from({ length: 128 }, (_, count) => count);

/** Joins, line by line, what two sides made of `base`. Binary content is never clean, and stays as `ours`. */
export function mergeThreeWay(base: Buffer, ours: Buffer, theirs: Buffer, scratch = tmpdir()): Merged {
  const sides = { ours, base, theirs };
  if (Object.values(sides).some((bytes) => bytes.includes(0))) return { bytes: ours, clean: false };
  const folder = mkdtempSync(join(scratch, 'keelson-merge-'));
  try {
    for (const [name, bytes] of Object.entries(sides)) writeFileSync(join(folder, name), bytes);
    const merge = (accept: number[]) =>
      runGit(['merge-file', '-p', ...Object.keys(sides)], { cwd: folder, scratch: folder, accept });
    try {
      return { bytes: merge([0]), clean: true };
    } catch {
      return { bytes: merge(CONFLICT_COUNTS), clean: false };
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
