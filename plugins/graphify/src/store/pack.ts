// A pack is a file that never changes: a record and some postings for each of its paths. Only the header is read
// whole, so a question costs a few small reads however large the project is. SQLite alone takes longer to load.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { intoBuckets, POSTING, SMALL_BITS, SMALL_MASK } from './postings.ts';

export interface Row<Brief> {
  path: string;
  /** What is known of every file without reading its record. */
  brief: Brief;
  /** JSON. */
  record: string | Uint8Array;
  postings?: Uint32Array;
}

interface Header<Brief> {
  paths: string[];
  briefs: Brief[];
  /** Paths that older packs have and the project no longer does. */
  gone: string[];
  buckets: number;
  postings: number;
}

/** The cache is not as it was written. It is then built again. */
export class DamagedStore extends Error {}

const WORD = 4;
const POSTINGS_PER_BUCKET = 32;

const bytesOf = (words: Uint32Array): Uint8Array => new Uint8Array(words.buffer, words.byteOffset, words.byteLength);

/** `carried` are postings that already have their files' numbers. */
export function packBytes<Brief>(rows: Row<Brief>[], gone: string[], carried: Uint32Array[] = []): Buffer {
  const parts = [...carried];
  for (const [file, { postings }] of rows.entries()) {
    if (!postings) continue;
    for (let at = 2; at < postings.length; at += POSTING) {
      postings[at] = (file << SMALL_BITS) | ((postings[at] as number) & SMALL_MASK);
    }
    parts.push(postings);
  }
  const count = parts.reduce((sum, { length }) => sum + length, 0) / POSTING;
  const buckets = Math.ceil((count + 1) / POSTINGS_PER_BUCKET);
  const { starts, postings } = intoBuckets(parts, buckets);
  const records = rows.map(({ record }) => (typeof record === 'string' ? Buffer.from(record) : record));
  const offsets = new Uint32Array(rows.length + 1);
  for (const [at, { length }] of records.entries()) offsets[at + 1] = (offsets[at] as number) + length;
  const [paths, briefs] = [rows.map(({ path }) => path), rows.map(({ brief }) => brief)];
  const header = Buffer.from(JSON.stringify({ paths, briefs, gone, buckets, postings: count } satisfies Header<Brief>));
  const sections = [offsets, starts, postings].map(bytesOf);
  return Buffer.concat([bytesOf(Uint32Array.of(header.length)), header, ...sections, ...records]);
}

export function parsed<Value>(bytes: Buffer): Value {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new DamagedStore();
  }
}

export class Pack<Brief> {
  readonly header: Header<Brief>;
  readonly size: number;
  /** Its file's name, once it has one. */
  name: string | undefined;
  /** The bytes of a pack that this process made, or an open file. */
  readonly source: Buffer | number;
  readonly #offsets: Uint32Array;
  readonly #starts: Uint32Array;
  readonly #postingsAt: number;
  readonly #recordsAt: number;

  static open<Brief>(path: string, name: string): Pack<Brief> {
    const descriptor = openSync(path, 'r');
    try {
      return new Pack(descriptor, name);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  constructor(source: Buffer | number, name?: string) {
    this.source = source;
    this.name = name;
    this.size = typeof source === 'number' ? fstatSync(source).size : source.length;
    const length = this.#words(0, 1)[0] as number;
    this.header = parsed(this.#bytes(WORD, length));
    const { paths, buckets, postings } = this.header;
    this.#offsets = this.#words(WORD + length, paths.length + 1);
    const startsAt = WORD + length + this.#offsets.byteLength;
    this.#starts = this.#words(startsAt, buckets + 1);
    this.#postingsAt = startsAt + this.#starts.byteLength;
    this.#recordsAt = this.#postingsAt + postings * POSTING * WORD;
    const isWhole = this.#recordsAt + (this.#offsets[paths.length] as number) === this.size;
    if (!isWhole || this.#starts[buckets] !== postings) throw new DamagedStore();
  }

  record(file: number): Buffer {
    const start = this.#offsets[file] as number;
    return this.#bytes(this.#recordsAt + start, (this.#offsets[file + 1] as number) - start);
  }

  /** The postings that may have this hash, or without one, all. */
  postings(hash?: number): Uint32Array {
    const { buckets } = this.header;
    const first = hash === undefined ? 0 : hash % buckets;
    const start = this.#starts[first] as number;
    const end = this.#starts[hash === undefined ? buckets : first + 1] as number;
    return this.#words(this.#postingsAt + start * POSTING * WORD, (end - start) * POSTING);
  }

  close(): void {
    if (typeof this.source === 'number') closeSync(this.source);
  }

  #words(position: number, count: number): Uint32Array {
    const { buffer, byteOffset } = this.#bytes(position, count * WORD);
    return new Uint32Array(buffer, byteOffset, count);
  }

  /** Always a copy, since a new buffer starts at a whole word. */
  #bytes(position: number, length: number): Buffer {
    if (!(length >= 0 && position + length <= this.size)) throw new DamagedStore();
    const bytes = Buffer.allocUnsafe(length);
    if (typeof this.source !== 'number') this.source.copy(bytes, 0, position, position + length);
    else if (readSync(this.source, bytes, 0, length, position) < length) throw new DamagedStore();
    return bytes;
  }
}
