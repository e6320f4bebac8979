// Carries a draft over to a library that has changed since it was written.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runGit } from '@keelson/workspace';
import type { FileChange } from './store.ts';

/** `git merge-file` exits with the number of conflicts. */
const CONFLICT_COUNTS = Array.from({ length: 128 }, (_, count) => count);

const CONFLICT_MARK = /^<{7} /m;

function merged(mine: string, base: string, theirs: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'keelson-merge-'));
  try {
    const sides = { draft: mine, base, library: theirs };
    for (const [name, text] of Object.entries(sides)) writeFileSync(join(folder, name), text);
    const call = { cwd: folder, scratch: folder, accept: CONFLICT_COUNTS };
    return runGit(['merge-file', '-p', ...Object.keys(sides)], call).toString();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export interface Rebased {
  /** What is still to be changed. None means that the library already has it all. */
  files: FileChange[];
  /** The paths that both changed in ways that do not go together, each with its text as git would leave it. */
  conflicts: { path: string; text: string }[];
}

export function rebase(files: FileChange[], present: (path: string) => string | null): Rebased {
  const result: Rebased = { files: [], conflicts: [] };
  for (const { path, before, after } of files) {
    const now = present(path);
    if (now === after) continue;
    const text = now === before ? after : merged(after ?? '', before ?? '', now ?? '');
    const clashes = now !== before && (now === null || after === null || CONFLICT_MARK.test(text ?? ''));
    if (clashes) result.conflicts.push({ path, text: text ?? '' });
    else if (text !== now) result.files.push({ path, before: now, after: text });
  }
  return result;
}
