// Reads and writes the two files, in the encoding that they came in.
import { appendFileSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import {
  decodeText,
  privateFolder,
  readBytes,
  readText,
  realPath,
  redact,
  requireInside,
  writeAtomically,
} from '@keelson/workspace';
import { editable } from '@keelson/workspace/editable';
import { acquire } from '@keelson/workspace/lock';
import { messages } from '../messages.ts';
import { fileOf, type Kind, STATE_FOLDER, stampOf } from '../places.ts';
import { parseSheet, type Sheet } from './sheet.ts';

const MAX_MEGABYTES = 4;
const HISTORY_VERSION = 1;
const TRIES = 5;

export interface Happening {
  at: string;
  event: string;
  id: string;
  fields?: Record<string, unknown>;
  /** The last text of a file that was emptied, comments included. */
  text?: string;
}

interface Opened {
  sheet: Sheet;
  mode?: number;
  encode(text: string): Buffer;
}

function open(root: string, kind: Kind): Opened {
  const file = fileOf(root, kind);
  const found = statSync(join(root, file), { throwIfNoEntry: false });
  if (found && found.size > MAX_MEGABYTES << 20)
    throw new KeelsonError(messages.tooLarge({ file, limit: MAX_MEGABYTES }));
  let bytes: Buffer;
  try {
    bytes = readBytes(join(root, file)) ?? Buffer.alloc(0);
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file, cause: causeOf(error) }));
  }
  const opened = editable(bytes);
  const encode = (edited: string): Buffer => {
    const saved = opened?.encode(edited);
    if (!saved || editable(saved)?.text !== edited) throw new KeelsonError(messages.notUnicode({ file }));
    return saved;
  };
  return { sheet: parseSheet(opened?.text ?? decodeText(bytes), file), mode: found?.mode, encode };
}

export const readSheet = (root: string, kind: Kind): Sheet => open(root, kind).sheet;

/** One process at a time changes the plan, or what Keelson remembers of it. */
export async function locked<Result>(root: string, work: () => Result): Promise<Result> {
  privateFolder(root, 'state');
  mkdirSync(join(root, STATE_FOLDER), { recursive: true });
  const lock = await acquire(join(root, STATE_FOLDER, 'lock'));
  try {
    return work();
  } finally {
    lock.release();
  }
}

/** Call it under the lock. An editor takes no lock, so `edit` starts over when the file has changed meanwhile. */
export function editSheet(root: string, kind: Kind, edit: (sheet: Sheet) => Sheet): void {
  for (let tries = 0; tries < TRIES; tries++) {
    const stamp = stampOf(root, kind);
    const { sheet, mode, encode } = open(root, kind);
    const edited = edit(sheet);
    if (edited === sheet) return;
    const bytes = encode(edited.lines.join(''));
    if (stamp !== stampOf(root, kind)) continue;
    const path = join(root, sheet.file);
    requireInside(path);
    if (edited.entries.length > 0) writeAtomically(realPath(path), bytes, mode);
    else {
      record(root, { event: 'emptied', id: sheet.file, text: sheet.lines.join('') });
      rmSync(path, { force: true });
    }
    return;
  }
  throw new KeelsonError(messages.keepsChanging({ file: fileOf(root, kind) }));
}

const historyFile = (root: string): string => join(root, STATE_FOLDER, 'history.jsonl');

export function record(root: string, happening: Omit<Happening, 'at'>): void {
  const line = JSON.stringify({ v: HISTORY_VERSION, at: new Date().toISOString(), ...happening }, (_, value) =>
    typeof value === 'string' ? redact(value) : value,
  );
  appendFileSync(historyFile(root), `${line}\n`);
}

export function history(root: string): Happening[] {
  return (readText(historyFile(root)) ?? '').split('\n').flatMap((line) => {
    try {
      const { v, ...happening } = JSON.parse(line);
      return v === HISTORY_VERSION ? (happening as Happening) : [];
    } catch {
      // The end of the file, or a line that a crash tore.
      return [];
    }
  });
}
