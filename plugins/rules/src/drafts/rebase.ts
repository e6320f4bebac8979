// Carries a draft over to a library that has changed since it was written.

import { mergeThreeWay } from '@keelson/workspace/merge';
import type { FileChange } from './store.ts';

const CONFLICT_MARK = /^<{7} /m;

const bytesOf = (text: string | null): Buffer => Buffer.from(text ?? '');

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
    const text = now === before ? after : mergeThreeWay(bytesOf(before), bytesOf(after), bytesOf(now)).bytes.toString();
    const clashes = now !== before && (now === null || after === null || CONFLICT_MARK.test(text ?? ''));
    if (clashes) result.conflicts.push({ path, text: text ?? '' });
    else if (text !== now) result.files.push({ path, before: now, after: text });
  }
  return result;
}
