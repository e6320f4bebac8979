// A stack of packs, read as one: a newer pack's row replaces an older one's. An update adds a small pack on top.
import { Pack, packBytes, parsed, type Row } from './pack.ts';
import { hashInto, POSTING, SMALL_BITS, SMALL_MASK } from './postings.ts';

/** A pack is merged into the one below it once it is this share of that one's size, so the stack stays low. */
const MERGE_SHARE = 1 / 4;

const hash = new Uint32Array(2);

export class Table<Brief, Value> {
  readonly packs: Pack<Brief>[];
  /** By file number. Numbers mean something only in this table, and those of replaced rows are never given out. */
  readonly paths: string[];
  readonly briefs: Brief[];
  readonly numbers = new Map<string, number>();
  readonly #live: Uint8Array;
  readonly #records = new Map<number, Value>();

  constructor(packs: Pack<Brief>[] = []) {
    this.packs = packs;
    this.paths = ([] as string[]).concat(...packs.map(({ header }) => header.paths));
    this.briefs = ([] as Brief[]).concat(...packs.map(({ header }) => header.briefs));
    this.#live = new Uint8Array(this.paths.length).fill(1);
    const retire = (path: string): void => {
      const older = this.numbers.get(path);
      if (older !== undefined) this.#live[older] = 0;
      this.numbers.delete(path);
    };
    let file = 0;
    for (const [depth, { header }] of packs.entries()) {
      if (depth > 0) for (const path of [...header.gone, ...header.paths]) retire(path);
      for (const end = file + header.paths.length; file < end; file++)
        this.numbers.set(this.paths[file] as string, file);
    }
  }

  brief(path: string): Brief | undefined {
    return this.briefs[this.numbers.get(path) ?? -1];
  }

  /** It is parsed once, and must not be changed. */
  get(path: string): Value | undefined {
    const file = this.numbers.get(path);
    if (file === undefined) return undefined;
    const value = this.#records.get(file) ?? parsed<Value>(this.#record(file));
    this.#records.set(file, value);
    return value;
  }

  /** Calls `visit` for each file that holds `key`, in no set order. */
  each(key: string, visit: (file: number, small: number, wide: number) => void): void {
    hashInto(key, hash, 0);
    const [high, low] = [hash[0] as number, hash[1] as number];
    let first = 0;
    for (const pack of this.packs) {
      const postings = pack.postings(high);
      for (let at = 0; at < postings.length; at += POSTING) {
        if (postings[at] !== high || postings[at + 1] !== low) continue;
        const word = postings[at + 2] as number;
        const file = first + (word >>> SMALL_BITS);
        if (this.#live[file]) visit(file, word & SMALL_MASK, postings[at + 3] as number);
      }
      first += pack.header.paths.length;
    }
  }

  /** The paths that hold `key`, sorted, so that nothing depends on the order in which files were stored. */
  holders(key: string): string[] {
    const paths: string[] = [];
    this.each(key, (file) => paths.push(this.paths[file] as string));
    return paths.sort();
  }

  with(rows: Row<Brief>[], gone: string[]): Table<Brief, Value> {
    return rows.length + gone.length === 0 ? this : new Table([...this.packs, new Pack<Brief>(packBytes(rows, gone))]);
  }

  /** The packs to store: the same rows, with the top of the stack merged where it has grown. */
  compacted(): Pack<Brief>[] {
    let kept = this.packs.length - 1;
    for (let size = 0; kept > 0; kept--) {
      size += this.packs[kept]?.size ?? 0;
      if (size < (this.packs[kept - 1]?.size ?? 0) * MERGE_SHARE) break;
    }
    if (kept >= this.packs.length - 1) return this.packs;
    return [...this.packs.slice(0, kept), new Table(this.packs.slice(kept)).#merged(kept > 0)];
  }

  #merged(hasOlder: boolean): Pack<Brief> {
    const rows: Row<Brief>[] = [];
    let first = 0;
    const carried = this.packs.map((pack) => {
      const { paths, briefs } = pack.header;
      const numbers = paths.map((path, file) =>
        this.#live[first + file]
          ? rows.push({ path, brief: briefs[file] as Brief, record: pack.record(file) }) - 1
          : -1,
      );
      first += paths.length;
      const postings = pack.postings();
      let to = 0;
      for (let at = 0; at < postings.length; at += POSTING) {
        const word = postings[at + 2] as number;
        const file = numbers[word >>> SMALL_BITS] ?? -1;
        if (file < 0) continue;
        postings[to++] = postings[at] as number;
        postings[to++] = postings[at + 1] as number;
        postings[to++] = (file << SMALL_BITS) | (word & SMALL_MASK);
        postings[to++] = postings[at + 3] as number;
      }
      return postings.subarray(0, to);
    });
    const gone = hasOlder
      ? this.packs.flatMap(({ header }) => header.gone).filter((path) => !this.numbers.has(path))
      : [];
    return new Pack(packBytes(rows, [...new Set(gone)], carried));
  }

  #record(number: number): Buffer {
    let file = number;
    for (const pack of this.packs) {
      if (file < pack.header.paths.length) return pack.record(file);
      file -= pack.header.paths.length;
    }
    throw new RangeError(`no file ${number}`);
  }
}
