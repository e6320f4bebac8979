// Changes that the user has asked for by name, so they need no diff and no record. They are as careful as those of `init`.
import type { FileEdit } from '@keelson/contracts/kernel';
import { presentFile } from '../install/files.ts';
import { requireWritable, transact, type Write } from '../install/transaction.ts';

/** Leaves out the files that would not change. */
export function planEdits(root: string, edits: FileEdit[]): Write[] {
  return edits.flatMap(({ path: given, edit }) => {
    const { path, name, bytes, text, encode } = presentFile(root, given);
    const edited = edit(text, name);
    return edited === text ? [] : [{ path, name, before: bytes, after: encode(edited) }];
  });
}

export function applyEdits(writes: Write[]): void {
  writes.forEach(requireWritable);
  transact(writes);
}
