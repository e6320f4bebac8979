import { appendFileSync, closeSync, fstatSync, openSync, readSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { RunState } from '@keelson/contracts/kernel';
import { EMPTY, endingOf, findDamage, fold, type Head, NEWLINE, parseLines, seal } from '@keelson/contracts/log';
import { type Entry, errnoOf, type Fact, KeelsonError } from '@keelson/protocol';
import { readBytes, readText, readVersioned, redactedJson, writeAtomically } from '@keelson/workspace';
import { acquire } from '@keelson/workspace/lock';
import { messages } from './messages.ts';

/** Only a cache of the log: raise the version whenever `RunState` or the fold changes. */
const SNAPSHOT_VERSION = 2;
const ENTRIES_BETWEEN_SNAPSHOTS = 16;

interface Position {
  head: Head;
  /** How many bytes of the log `state` covers. */
  offset: number;
  state?: RunState;
}

/** Deleting a record that is not there says nothing. Only under the lock is that known. */
function newsIn(fact: Fact, state: RunState | undefined): Fact | undefined {
  if (fact.type !== 'records') return fact;
  const known = state?.records[fact.plugin] ?? {};
  const values = Object.entries(fact.values).filter(([key, value]) => value !== null || key in known);
  return values.length > 0 ? { ...fact, values: Object.fromEntries(values) } : undefined;
}

/** One run's log, and the state folded from it. */
export class RunLog {
  readonly folder: string;
  readonly file: string;
  readonly #now: () => number;
  readonly #watchers: ((entries: Entry[]) => void)[] = [];
  #position: Position | undefined;
  #snapshotSeq = 0;
  /** Set while this process holds the lock. */
  #pending: { entries: Entry[]; text: string } | undefined;

  constructor(folder: string, now: () => number) {
    this.folder = folder;
    this.file = join(folder, 'log.jsonl');
    this.#now = now;
  }

  /** As of the last transaction. Undefined until the log has a `run.opened` that can be read. */
  get state(): RunState | undefined {
    return (this.#position ?? this.#catchUp().position).state;
  }

  entries(): Entry[] {
    return [...parseLines(readText(this.file) ?? '', this.file), ...(this.#pending?.entries ?? [])];
  }

  verify(): ReturnType<typeof findDamage> {
    // The snapshot comes first: read after the log, it could be ahead of it.
    const known = this.#readSnapshot()?.head;
    return findDamage(readBytes(this.file) ?? Buffer.alloc(0), known);
  }

  /** Hears each batch once it is on disk. */
  watch(watcher: (entries: Entry[]) => void): void {
    this.#watchers.push(watcher);
  }

  /** One lock covers read, decide and append. What `work` appends is written together, as it ends. */
  async transact<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    if (this.#pending) return work();
    const lock = await acquire(join(this.folder, 'lock'));
    const pending = { entries: [], text: '' };
    try {
      const { position, torn } = this.#catchUp();
      if (torn.length > 0) {
        appendFileSync(join(this.folder, 'log.torn'), Buffer.concat([torn, Buffer.of(NEWLINE)]));
        truncateSync(this.file, position.offset);
      }
      this.#pending = pending;
      const result = await work();
      if (!lock.held()) throw new KeelsonError(messages.lockLost({ path: this.folder }));
      this.#write(position, pending);
      return result;
    } catch (error) {
      // The state in memory may hold entries that never reached the disk.
      this.#position = undefined;
      throw error;
    } finally {
      this.#pending = undefined;
      lock.release();
    }
  }

  async append(...facts: Fact[]): Promise<void> {
    const [pending, position] = [this.#pending, this.#position];
    if (facts.length === 0) return;
    if (!pending || !position) return this.transact(() => this.append(...facts));
    for (const given of facts) {
      const fact = newsIn(given, position.state);
      if (!fact) continue;
      const { entry, line } = seal(fact, position.head, this.#now());
      position.head = { seq: entry.seq, hash: entry.hash };
      position.state = fold(position.state, [entry]);
      pending.entries.push(entry);
      pending.text += line;
    }
  }

  #write(position: Position, { entries, text }: { entries: Entry[]; text: string }): void {
    if (entries.length === 0) return;
    appendFileSync(this.file, text);
    position.offset += Buffer.byteLength(text);
    const closes = entries.some(({ type }) => type === 'run.closed');
    if (closes || position.head.seq - this.#snapshotSeq >= ENTRIES_BETWEEN_SNAPSHOTS) {
      // A rename over a file makes ext4 write it out at once.
      rmSync(join(this.folder, 'snapshot.json'), { force: true });
      writeAtomically(
        join(this.folder, 'snapshot.json'),
        Buffer.from(redactedJson({ v: SNAPSHOT_VERSION, ...position })),
      );
      this.#snapshotSeq = position.head.seq;
    }
    for (const watcher of this.#watchers) watcher(entries);
  }

  #readSnapshot(): Position | undefined {
    return readVersioned<Position>(join(this.folder, 'snapshot.json'), SNAPSHOT_VERSION);
  }

  /** Folds the lines past the position held, or past the snapshot. `torn` is a last line with no end. */
  #catchUp(): { position: Position; torn: Buffer } {
    let position = this.#position;
    if (!position) {
      position = this.#readSnapshot();
      this.#snapshotSeq = position?.head.seq ?? 0;
    }
    let tail = position && position.offset > 0 ? this.#readAfter(position) : undefined;
    if (!position || !tail) {
      position = { head: EMPTY, offset: 0 };
      tail = readBytes(this.file) ?? Buffer.alloc(0);
    }
    const whole = tail.lastIndexOf(NEWLINE) + 1;
    const entries = parseLines(tail.toString('utf8', 0, whole), this.file);
    const { seq, hash } = entries.at(-1) ?? position.head;
    this.#position = { head: { seq, hash }, offset: position.offset + whole, state: fold(position.state, entries) };
    return { position: this.#position, torn: tail.subarray(whole) };
  }

  /** Undefined when the log does not have that head at that offset. */
  #readAfter({ head, offset }: Position): Buffer | undefined {
    const ending = endingOf(head.hash);
    const start = offset - ending.length;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.file, 'r');
      const bytes = Buffer.allocUnsafe(Math.max(fstatSync(descriptor).size - start, 0));
      const read = readSync(descriptor, bytes, 0, bytes.length, start);
      return bytes.toString('utf8', 0, ending.length) === ending ? bytes.subarray(ending.length, read) : undefined;
    } catch (error) {
      if (errnoOf(error) === 'ENOENT') return undefined;
      throw error;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
