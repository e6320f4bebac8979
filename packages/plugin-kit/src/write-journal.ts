// Each file as it was just before and just after a write. A tree hash cannot tell the agent's lines from those that
// the user typed into the same file meanwhile, and this can. It starts no process, since tool hooks keep it.
import { appendFileSync, existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { errnoOf } from '@keelson/protocol';
import { checksum, readText, sensitivity, writeAtomically } from '@keelson/workspace';

/** A link's bytes are its target. Null stands for no file. */
export type FileVersion = { kind: 'file' | 'executable' | 'link'; bytes: Buffer } | null;

export interface JournalLine {
  v: 1;
  /** Pairs a `before` with its `after`. */
  call: string;
  path: string;
  when: 'before' | 'after';
  /** Null where there was no file. Absent where no copy was kept. */
  copy?: { kind: NonNullable<FileVersion>['kind']; name: string } | null;
}

const MAX_BYTES = 1024 * 1024;
const MAX_FILES_A_CALL = 50;

/** Undefined for a folder or a device, and for a file over `maxBytes`. */
export function versionAt(path: string, maxBytes = Number.POSITIVE_INFINITY): FileVersion | undefined {
  try {
    const found = lstatSync(path);
    if (found.isSymbolicLink()) return { kind: 'link', bytes: readlinkSync(path, 'buffer') };
    if (!found.isFile() || found.size > maxBytes) return undefined;
    return { kind: found.mode & 0o100 ? 'executable' : 'file', bytes: readFileSync(path) };
  } catch (error) {
    return errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR' ? null : undefined;
  }
}

export class WriteJournal {
  readonly #folder: string;

  /** The default name is that of the agent's own writes. */
  constructor(runFolder: string, name = 'writes') {
    this.#folder = join(runFolder, name);
  }

  /** Notes the files as they are on disk. A file of secrets is never copied. */
  note(call: string, when: JournalLine['when'], root: string, paths: string[]): void {
    const read = (path: string, at: number) =>
      at < MAX_FILES_A_CALL && sensitivity(path) !== 'secrets' ? versionAt(join(root, path), MAX_BYTES) : undefined;
    this.add(paths.map((path, at) => ({ call, path, when, version: read(path, at) })));
  }

  add(writes: (Pick<JournalLine, 'call' | 'path' | 'when'> & { version: FileVersion | undefined })[]): void {
    if (writes.length === 0) return;
    mkdirSync(this.#folder, { recursive: true });
    const lines = writes.map(({ version, ...write }): JournalLine => {
      return { v: 1, ...write, copy: version && { kind: version.kind, name: this.#keep(version.bytes) } };
    });
    // Each batch starts a line of its own, in case the last was torn.
    appendFileSync(join(this.#folder, 'journal.jsonl'), lines.map((line) => `\n${JSON.stringify(line)}`).join(''));
  }

  lines(): JournalLine[] {
    return (readText(join(this.#folder, 'journal.jsonl')) ?? '').split('\n').flatMap((text) => {
      try {
        const line = JSON.parse(text) as JournalLine;
        return line.v === 1 ? [line] : [];
      } catch {
        return [];
      }
    });
  }

  /** Undefined where no copy was kept, or it is damaged. */
  versionIn({ copy }: JournalLine): FileVersion | undefined {
    if (!copy) return copy;
    try {
      const bytes = inflateRawSync(readFileSync(join(this.#folder, copy.name)));
      return nameOf(bytes) === copy.name ? { kind: copy.kind, bytes } : undefined;
    } catch {
      return undefined;
    }
  }

  #keep(bytes: Buffer): string {
    const name = nameOf(bytes);
    const file = join(this.#folder, name);
    if (!existsSync(file)) writeAtomically(file, deflateRawSync(bytes, { level: 1 }), 0o600);
    return name;
  }
}

const nameOf = (bytes: Buffer): string => `${(checksum(bytes.toString('latin1')) >>> 0).toString(16)}-${bytes.length}`;
