// Makes a list of writes all together, or not at all.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { causeOf, KeelsonError } from '@keelson/protocol';
import { pathWithin, readBytes, writeAtomically } from '@keelson/workspace';
import { messages as common } from '../messages.ts';
import { messages } from './messages.ts';
import { backupFolder } from './records.ts';

export interface Write {
  path: string;
  /** For a reader. */
  name: string;
  before: Buffer | undefined;
  /** Undefined deletes the file. */
  after: Buffer | undefined;
  /** For a new file. */
  mode?: number;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A rename would replace a read-only file without a word, and root may write to any. */
export function requireWritable({ path, name, before }: Write): void {
  if (!before) return;
  try {
    accessSync(path, constants.W_OK);
    if (statSync(path).mode & 0o222) return;
  } catch {
    // Refused below.
  }
  throw new KeelsonError(messages.readOnly({ file: name }));
}

export function transact(writes: Write[]): void {
  for (const { path, name, before } of writes) {
    const now = readBytes(path);
    if (now && before ? !now.equals(before) : now !== before)
      throw new KeelsonError(messages.changedMeanwhile({ file: name }));
  }
  // With a listener, a signal waits for this synchronous work to end.
  const hold = (): void => {};
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    writeAll(writes);
  } finally {
    for (const signal of SIGNALS) process.off(signal, hold);
  }
}

function writeAll(writes: Write[]): void {
  const made: { write: Write; stats: Stats | undefined }[] = [];
  const folders: string[] = [];
  for (const write of writes) {
    try {
      const stats = write.before && statSync(write.path);
      const first = mkdirSync(dirname(write.path), { recursive: true });
      for (
        let folder = dirname(write.path);
        first && pathWithin(first, folder) !== undefined;
        folder = dirname(folder)
      ) {
        folders.push(folder);
      }
      // A write in place can fail with a part of the file written.
      if (stats && stats.nlink > 1) made.push({ write, stats });
      put(write, write.after, stats);
      made.push({ write, stats });
    } catch (error) {
      const failure = { file: write.name, cause: causeOf(error) };
      for (const { write: done, stats } of made.toReversed()) {
        try {
          put(done, done.before, stats);
        } catch {
          // The rest, with the backups, stays as it is.
          throw new KeelsonError(messages.notRestored({ ...failure, others: done.name, folder: backupFolder() }));
        }
      }
      removeEmpty(folders);
      throw new KeelsonError(common.unwritable(failure));
    }
  }
}

/** The file keeps its permissions, its owner and its hard links. */
function put({ path, mode }: Write, content: Buffer | undefined, old: Stats | undefined): void {
  if (!content) rmSync(path, { force: true });
  else if (old && old.nlink > 1) writeFileSync(path, content);
  else {
    writeAtomically(path, content, old?.mode ?? mode);
    if (old) chmodSync(path, old.mode);
    if (old && process.getuid?.() === 0) chownSync(path, old.uid, old.gid);
  }
}

export function removeEmpty(folders: Iterable<string>): void {
  for (const folder of [...folders].sort((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds something of the user's.
    }
  }
}
