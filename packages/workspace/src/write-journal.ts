// Each file as it was just before and just after a write. A tree hash cannot tell the agent's lines from those that
// the user typed into the same file meanwhile, and this can. Tool hooks keep it, so a plain edit starts no process.
import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { errnoOf } from '@keelson/protocol';
import { checksum } from './digest.ts';
import { bytesOf, filesUnder, freeBytes, SHARE_OF_FREE_SPACE, SMALL_FILE_BYTES } from './disk.ts';
import { entryAt } from './entry.ts';
import { sensitivity } from './file-kinds.ts';
import { readBytes, readText, readVersioned, writeAtomically } from './files.ts';
import { pathWithin, realPath } from './paths.ts';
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
  /**
   * Nothing shows that the agent wrote it, or it was moved in from elsewhere and may be the only copy. `ignored`: git
   * ignores it, and it changed in a turn that ran more than checks.
   */
  doubtful?: true | 'moved' | 'ignored';
  /** Where among the lines it belongs, if it was found only later. */
  at?: number;
  /** The copy was kept because the file was about to be lost. */
  kept?: true;
  /** The run's turn, and the project's commit, at that moment. */
  turn?: number;
  head?: string;
}

export type JournalWrite = Omit<JournalLine, 'v' | 'copy'> & { version?: FileVersion };

const MAX_BYTES = 20 * 1024 * 1024;
const MAX_FILES_A_CALL = 50;
const MAX_KEPT = { bytes: 64 * 1024 * 1024, files: 2_000 };
/** What the agent has just written is on disk, so a large file is known by its name alone. */
const MAX_BYTES_AFTER = 1024 * 1024;
const MAX_JOURNAL_BYTES = 96 * 1024 * 1024;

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

type Copied = Pick<JournalLine, 'copy'>;

export const isSameCopy = ({ copy }: Copied, other: Copied | undefined): boolean =>
  !!copy && copy.name === other?.copy?.name && copy.kind === other.copy.kind && copy.mode === other.copy.mode;

/** Every file at or under `path`. It stops once there are more than `most`. */
function filesAt(path: string, most: number, found: [string, number][] = []): [string, number][] {
  const entry = entryAt(path);
  // What is out of reach is listed, so that it counts as not copied.
  if (found.length > most || (!entry && versionAt(path) === null)) return found;
  if (!entry?.isDirectory()) found.push([path, entry?.size ?? 0]);
  else for (const name of readdirSync(path)) filesAt(join(path, name), most, found);
  return found;
}

/** A path is relative to the project, unless it lies outside. */
export class WriteJournal {
  readonly #folder: string;
  readonly #workspace: Workspace;
  readonly #turn: number | undefined;

  constructor(runFolder: string, workspace: Workspace, turn?: number) {
    this.#folder = join(runFolder, 'writes');
    this.#workspace = workspace;
    this.#turn = turn;
  }

  /** Notes the files as they are on disk. Large files, and a great many, are left to a tree hash: `tree`, if one is at hand. */
  note(
    call: string,
    when: JournalLine['when'],
    paths: string[],
    { tree, doubtOf }: { tree?: string; doubtOf?(path: string): JournalLine['doubtful'] } = {},
  ): void {
    if (paths.length === 0) return;
    let room: number | undefined;
    const whileThereIsRoom = (file: string): FileVersion | undefined => {
      room ??= this.#room();
      const version = versionAt(file, Math.min(MAX_BYTES, room));
      room -= version?.bytes.length ?? 0;
      return version;
    };
    const files = paths.map((path) => resolve(this.#workspace.root, path));
    const versions = files.map((file, at) => {
      const small = at < MAX_FILES_A_CALL ? versionAt(file, SMALL_FILE_BYTES) : undefined;
      return small === undefined && at < MAX_FILES_A_CALL ? whileThereIsRoom(file) : small;
    });
    const hash = versions.includes(undefined) ? (tree ?? this.#workspace.snapshot()) : undefined;
    const stateOf = (file = '', version?: FileVersion) =>
      version === undefined ? { tree: hash, there: existsSync(file) && lstatSync(file).isFile() } : { version };
    const writes = paths.map((path, at) => ({
      call,
      path,
      when,
      doubtful: doubtOf?.(path),
      ...stateOf(files[at], versions[at]),
    }));
    this.add(
      writes,
      ({ path, version }) =>
        when === 'before' || (sensitivity(path) !== 'secrets' && (version?.bytes.length ?? 0) <= MAX_BYTES_AFTER),
    );
  }

  /** Copies the files and folders that `call` is about to delete or overwrite. Returns those that it could not copy whole. */
  keep(call: string, paths: string[]): string[] {
    const room = { bytes: Math.min(MAX_KEPT.bytes, this.#room()), files: MAX_KEPT.files };
    const kept = this.#keptFor(call);
    const keepOne = (path: string): boolean => {
      const files = filesAt(join(realPath(dirname(path)), basename(path)), room.files);
      const bytes = files.reduce((sum, [, size]) => sum + size, 0);
      if (files.length > room.files || bytes > room.bytes) return false;
      const writes = files.map(([file]): JournalWrite => {
        return {
          call,
          path: pathWithin(this.#workspace.root, file) ?? file,
          when: 'before',
          kept: true,
          version: versionAt(file),
        };
      });
      if (writes.some(({ version }) => !version)) return false;
      this.add(writes);
      kept.push(...writes.map(({ path }) => path));
      Object.assign(room, { bytes: room.bytes - bytes, files: room.files - files.length });
      return true;
    };
    const left = paths.filter((path) => {
      try {
        // A write to a link lands in its target.
        const target = realPath(path);
        return !keepOne(path) || (entryAt(path)?.isSymbolicLink() && entryAt(target)?.isFile() && !keepOne(target));
      } catch {
        return true;
      }
    });
    if (kept.length > 0) writeAtomically(this.#keptFile(call), JSON.stringify({ v: 1, kept }), 0o600);
    return left;
  }

  /** Notes what has become of the files that were kept for `call`, but for those that are `noted` already. */
  settle(call: string, noted: string[]): void {
    const kept = this.#keptFor(call);
    if (kept.length === 0) return;
    const rest = [...new Set(kept)].filter((path) => !noted.includes(path));
    const versionOf = (path: string) => versionAt(resolve(this.#workspace.root, path), MAX_KEPT.bytes);
    this.add(
      rest.map((path) => ({ call, path, when: 'after', version: versionOf(path) })),
      () => false,
    );
    rmSync(this.#keptFile(call), { force: true });
    this.#dropUnneededSecrets(call, rest);
  }

  /** A secret that the call left as it was must not outlive its file here. */
  #dropUnneededSecrets(call: string, paths: string[]): void {
    const secrets = paths.filter((path) => sensitivity(path) === 'secrets');
    if (secrets.length === 0) return;
    const lines = this.lines();
    const afterOf = (before: JournalLine) =>
      lines.findLast((line) => line.when === 'after' && line.call === before.call && line.path === before.path);
    const changed = lines.filter((line) => line.when === 'before' && !isSameCopy(line, afterOf(line)));
    for (const { copy } of lines.filter((line) => line.call === call && secrets.includes(line.path))) {
      if (copy && !changed.some((line) => line.copy?.name === copy.name))
        rmSync(join(this.#folder, basename(copy.name)), { force: true });
    }
  }

  /** Each file was `version` when the journal had `since` lines. Notes every change from then to now that no line tells of. */
  fillGaps(files: Pick<JournalWrite, 'path' | 'version'>[], since: number, doubtful: JournalLine['doubtful']): void {
    if (files.length === 0) return;
    const lines = this.lines().map((line, at) => ({ ...line, at }));
    const gaps = files.flatMap(({ path, version }) => {
      const own = lines.filter((line) => line.at >= since && line.path === path);
      const now = {
        when: 'before',
        copy: copyOf(versionAt(resolve(this.#workspace.root, path), MAX_KEPT.bytes)),
        at: lines.length,
      };
      const first = { when: 'after', copy: copyOf(version) };
      return [...own, now].flatMap((next, index): JournalLine[] => {
        const last = own[index - 1] ?? first;
        const isSame = isSameCopy(last, next) || (last.copy === null && next.copy === null);
        const isUnknown = own.length > 0 && (last.copy === undefined || next.copy === undefined);
        if (last.when !== 'after' || next.when !== 'before' || isSame || isUnknown) return [];
        if (last === first && version && first.copy) this.#store(first.copy.name, version.bytes);
        const line = { v: 1, call: `gap-${next.at}`, path } as const;
        return [
          { ...line, when: 'before', copy: last.copy },
          { ...line, when: 'after', copy: next.copy, doubtful, at: next.at - 0.5 },
        ];
      });
    });
    this.#append(gaps);
  }

  /** A version that `isStored` turns down is noted by its name, by which it is known again. */
  add(writes: JournalWrite[], isStored: (write: JournalWrite) => boolean = () => true): void {
    if (writes.length === 0) return;
    const moment = this.#turn === undefined ? {} : { turn: this.#turn, head: this.#workspace.head };
    const lines = writes.map((each): JournalLine => {
      const { version, ...write } = each;
      const copy = copyOf(version);
      if (version && copy && isStored(each)) this.#store(copy.name, version.bytes);
      return { v: 1, ...write, ...moment, copy };
    });
    this.#append(lines);
  }

  #append(lines: JournalLine[]): void {
    if (lines.length === 0) return;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    // Each batch starts a line of its own, in case the last was torn.
    const text = lines.map((line) => `\n${JSON.stringify(line)}`).join('');
    appendFileSync(join(this.#folder, 'journal.jsonl'), text, { mode: 0o600 });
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
  versionIn({ copy, path }: Pick<JournalLine, 'copy' | 'path'>): FileVersion | undefined {
    if (!copy) return copy;
    try {
      const stored = readBytes(join(this.#folder, basename(copy.name)));
      const bytes = stored ? inflateRawSync(stored) : versionAt(resolve(this.#workspace.root, path))?.bytes;
      return bytes && nameOf(bytes) === copy.name ? { kind: copy.kind, bytes, mode: copy.mode } : undefined;
    } catch {
      return undefined;
    }
  }

  #store(name: string, bytes: Buffer): void {
    const file = join(this.#folder, name);
    if (!existsSync(file)) writeAtomically(file, deflated(bytes), 0o600);
  }

  #room(): number {
    const left = MAX_JOURNAL_BYTES - bytesOf(filesUnder(this.#folder));
    return Math.min(left, freeBytes(dirname(this.#folder)) * SHARE_OF_FREE_SPACE);
  }

  #keptFile(call: string): string {
    return join(this.#folder, `kept-${checksum(call) >>> 0}.json`);
  }

  #keptFor(call: string): string[] {
    return readVersioned<{ kept: string[] }>(this.#keptFile(call), 1)?.kept ?? [];
  }
}

/** Loading zlib would add a tenth to an edit's hook, so a small file is kept whole, in a block that says so (RFC 1951, 3.2.4). */
function deflated(bytes: Buffer): Buffer {
  const { length } = bytes;
  if (length > 0xffff) return deflateRawSync(bytes, { level: 1 });
  return Buffer.concat([Buffer.of(1, length, length >> 8, ~length, ~length >> 8), bytes]);
}

const nameOf = (bytes: Buffer): string => `${(checksum(bytes.toString('latin1')) >>> 0).toString(16)}-${bytes.length}`;

const copyOf = (version: FileVersion | undefined): JournalLine['copy'] =>
  version && { kind: version.kind, name: nameOf(version.bytes), mode: version.mode };
