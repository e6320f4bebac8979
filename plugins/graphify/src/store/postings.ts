// A posting says that a file holds a key. Keys are kept as 64-bit hashes, so every posting is four whole numbers:
// the two halves of the hash, the file's number above a 12-bit `small` value, and a 32-bit `wide` value.

export const POSTING = 4;
export const SMALL_BITS = 12;
export const SMALL_MASK = (1 << SMALL_BITS) - 1;
export const MAX_FILES = 2 ** (32 - SMALL_BITS);

/** Writes the hash of `key` to `into[at]` and `into[at + 1]`. */
export function hashInto(key: string, into: Uint32Array, at: number): void {
  let high = 0xdeadbeef;
  let low = 0x41c6ce57;
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    high = Math.imul(high ^ code, 0x9e3779b1);
    low = Math.imul((low << 5) ^ (low >>> 27) ^ code, 0x5f356495);
  }
  into[at] = Math.imul(high ^ (high >>> 16), 0x85ebca6b) ^ (low >>> 13);
  into[at + 1] = low;
}

const scratch = new Uint32Array(2);

export function hashOf(key: string): number {
  hashInto(key, scratch, 0);
  return scratch[0] as number;
}

export type Keyed = [key: string, small?: number, wide?: number];

/** One file's postings. The file gets its number when it is packed. */
export function postingsOf(keys: Keyed[]): Uint32Array {
  const postings = new Uint32Array(keys.length * POSTING);
  let at = 0;
  for (const keyed of keys) {
    hashInto(keyed[0], postings, at);
    postings[at + 2] = keyed[1] ?? 0;
    postings[at + 3] = keyed[2] ?? 0;
    at += POSTING;
  }
  return postings;
}

/** Sorts postings into `count` buckets by hash. `starts` has where each bucket begins, and then the end. */
export function intoBuckets(parts: Uint32Array[], count: number): { starts: Uint32Array; postings: Uint32Array } {
  const starts = new Uint32Array(count + 1);
  for (const part of parts) {
    for (let at = 0; at < part.length; at += POSTING) (starts[((part[at] as number) % count) + 1] as number)++;
  }
  for (let bucket = 0; bucket < count; bucket++) (starts[bucket + 1] as number) += starts[bucket] as number;
  const next = starts.slice();
  const postings = new Uint32Array((starts[count] as number) * POSTING);
  for (const part of parts) {
    for (let at = 0; at < part.length; at += POSTING) {
      const to = (next[(part[at] as number) % count] as number)++ * POSTING;
      for (let word = 0; word < POSTING; word++) postings[to + word] = part[at + word] as number;
    }
  }
  return { starts, postings };
}
