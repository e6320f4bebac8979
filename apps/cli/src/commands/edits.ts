// Changes to the user's own files: planned as plain data, then made all together or not at all.
import { accessSync, constants, existsSync, rmSync, statSync } from 'node:fs';
import type { FileEdit } from '@keelson/kernel';
import { causeOf, KeelsonError } from '@keelson/protocol';
import { decodeText, pathWithin, readBytes, realPath, writeAtomically } from '@keelson/workspace';
import { messages } from '../messages.ts';

export interface PlannedEdit {
  /** With symlinks followed, so that a link into a dotfiles folder stays a link. */
  path: string;
  /** For a reader. */
  name: string;
  before: Buffer | undefined;
  after: Buffer;
  mode: number | undefined;
}

/** Leaves out the files that would not change. */
export function planEdits(root: string, edits: (FileEdit & { mode?: number })[]): PlannedEdit[] {
  return edits.flatMap(({ path: given, edit, mode }) => {
    const [path, name] = [realPath(given), pathWithin(root, given) ?? given];
    let before: Buffer | undefined;
    try {
      before = readBytes(path);
    } catch (error) {
      throw new KeelsonError(messages.unreadable({ file: name, cause: causeOf(error) }));
    }
    const text = before ? decodeText(before) : '';
    const edited = edit(text, name);
    if (edited === text) return [];
    return [{ path, name, before, after: encodeLike(before, edited), mode: before ? statSync(path).mode : mode }];
  });
}

function encodeLike(original: Buffer | undefined, text: string): Buffer {
  if (original?.[0] === 0xff && original[1] === 0xfe) return Buffer.from(`\uFEFF${text}`, 'utf16le');
  return Buffer.from(original?.[0] === 0xef && original[1] === 0xbb ? `\uFEFF${text}` : text);
}

export function applyEdits(edits: PlannedEdit[]): void {
  const made: PlannedEdit[] = [];
  for (const edit of edits) {
    try {
      // A rename would replace a read-only file without a word.
      if (existsSync(edit.path)) accessSync(edit.path, constants.W_OK);
      writeAtomically(edit.path, edit.after, edit.mode);
      made.push(edit);
    } catch (error) {
      for (const { path, before, mode } of made) before ? writeAtomically(path, before, mode) : rmSync(path);
      throw new KeelsonError(messages.unwritable({ file: edit.name, cause: causeOf(error) }));
    }
  }
}
