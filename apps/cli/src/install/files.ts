// The files that an install touches, as they are now.
import { statSync } from 'node:fs';
import type { HostEdit } from '@keelson/contracts/kernel';
import { causeOf, errnoOf, KeelsonError } from '@keelson/protocol';
import { pathWithin, readBytes, realPath, requireInside } from '@keelson/workspace';
import { type Editable, editable } from '@keelson/workspace/editable';
import { messages as common } from '../messages.ts';
import { messages } from './messages.ts';

const MAX_MEGABYTES = 5;

export interface Target extends HostEdit {
  /** For a new file. */
  mode?: number;
}

export interface PresentFile extends Editable {
  /** With symlinks followed, so that a link into a dotfiles folder stays a link. */
  path: string;
  /** For a reader. */
  name: string;
  /** Undefined when there is no such file. */
  bytes: Buffer | undefined;
}

export const nameOf = (root: string, path: string): string => pathWithin(root, path) ?? path;

export function presentFile(root: string, given: string): PresentFile {
  requireInside(given);
  const [path, name] = [realPath(given), nameOf(root, given)];
  const bytes = bytesAt(path, name);
  const decoded = editable(bytes);
  if (!decoded) throw new KeelsonError(messages.notText({ file: name }));
  return { ...decoded, path, name, bytes };
}

function bytesAt(path: string, file: string): Buffer | undefined {
  let refusal = messages.notText({ file });
  try {
    const stats = statSync(path);
    if (stats.size > MAX_MEGABYTES << 20) refusal = common.tooLarge({ file, limit: `${MAX_MEGABYTES} MB` });
    else if (stats.isFile()) return readBytes(path);
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return undefined;
    refusal = common.unreadable({ file, cause: causeOf(error) });
  }
  throw new KeelsonError(refusal);
}

/** One target for each real file: hosts share some, and people link others together. */
export function byRealPath(targets: Target[]): Map<string, Target> {
  const merged = new Map<string, Target>();
  for (const target of targets) {
    requireInside(target.path);
    const path = realPath(target.path);
    const first = merged.get(path);
    merged.set(path, first ? combine(first, target) : target);
  }
  return merged;
}

function combine(first: Target, second: Target): Target {
  const [undoFirst, undoSecond] = [first.revert, second.revert];
  return {
    ...first,
    edit: (text, file) => second.edit(first.edit(text, file), file),
    revert:
      undoFirst &&
      undoSecond &&
      ((text, file, original) => undoFirst(undoSecond(text, file, original), file, original)),
  };
}
