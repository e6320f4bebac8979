// Each file as it was just before and just after a write. A tree hash cannot tell the agent's lines from those that
// the user typed into the same file meanwhile, and this can. Tool hooks keep it, so a plain edit starts no process.
import { appendFileSync, existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { errnoOf } from '@keelson/protocol';
import { checksum } from './digest.ts';
import { sensitivity } from './file-kinds.ts';
import { readText, writeAtomically } from './files.ts';
import type { Workspace } from './workspace.ts';

/** A link's bytes are its target. Null stands for no file. Git keeps no `mode`. */
export type FileVersion = { kind: 'file' | 'executable' | 'link'; bytes: Buffer; mode?: number } | null;

export interface JournalLine {
  v: 1;
  /** Pairs a `before` with its `after`. */
  call: string;
  path: string;
  when: 'before' | 'after';
  /** Null where there was no file. Absent where no copy was kept. */
  copy?: { kind: NonNullable<FileVersion>['kind']; name: string; mode?: number } | null;
  /** In place of a copy: a tree hash of that moment. */
  tree?: string;
  /** The file was there, even if `tree` leaves it out for its size. */
  there?: boolean;
  /** It changed during a command that seldom writes, such as a test run, so the user is the likelier author. */
  doubtful?: true;
}

export type JournalWrite = Omit<JournalLine, 'v' | 'copy'> & { version?: FileVersion };

const MAX_BYTES = 1024 * 1024;
const MAX_FILES_A_CALL = 50;

/** Undefined for a folder or a device, and for a file over `maxBytes`. */
export function versionAt(path: string, maxBytes = Number.POSITIVE_INFINITY): FileVersion | undefined {
  try {
    const found = lstatSync(path);
    if (found.isSymbolicLink()) return { kind: 'link', bytes: readlinkSync(path, 'buffer') };
    if (!found.isFile() || found.size > maxBytes) return undefined;
    return { kind: found.mode & 0o100 ? 'executable' : 'file', bytes: readFileSync(path), mode: found.mode & 0o7777 };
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

  /** Notes the files as they are on disk. Large files, a great many, and secrets are left to a tree hash. */
  note(call: string, when: JournalLine['when'], workspace: Workspace, paths: string[]): void {
    const versions = paths.map((path, at) =>
      at < MAX_FILES_A_CALL && sensitivity(path) !== 'secrets'
        ? versionAt(join(workspace.root, path), MAX_BYTES)
        : undefined,
    );
    const tree = versions.includes(undefined) ? workspace.snapshot() : undefined;
    const isFile = (path: string): boolean =>
      existsSync(join(workspace.root, path)) && lstatSync(join(workspace.root, path)).isFile();
    const stateOf = (path: string, version: FileVersion | undefined) =>
      version === undefined ? { tree, there: isFile(path) } : { version };
    this.add(paths.map((path, at) => ({ call, path, when, ...stateOf(path, versions[at]) })));
  }

  add(writes: JournalWrite[]): void {
    if (writes.length === 0) return;
    mkdirSync(this.#folder, { recursive: true });
    const lines = writes.map(({ version, ...write }): JournalLine => {
      const copy = version && { kind: version.kind, name: this.#keep(version.bytes), mode: version.mode };
      return { v: 1, ...write, copy };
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
  versionIn({ copy }: Pick<JournalLine, 'copy'>): FileVersion | undefined {
    if (!copy) return copy;
    try {
      const bytes = inflateRawSync(readFileSync(join(this.#folder, copy.name)));
      return nameOf(bytes) === copy.name ? { kind: copy.kind, bytes, mode: copy.mode } : undefined;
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
