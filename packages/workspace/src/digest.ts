import { createHash } from 'node:crypto';
import { shortSha256 } from './sha256.ts';

/** Loading `node:crypto` takes longer than hashing this much in JavaScript, and most hooks hash less. */
let shortBytesLeft = 4_000;

export function sha256(content: string | Uint8Array): string {
  shortBytesLeft -= content.length;
  if (shortBytesLeft < 0) return createHash('sha256').update(content).digest('hex');
  return shortSha256(typeof content === 'string' ? Buffer.from(content) : content);
}

/** Tells texts apart where nobody gains by forging one. Far cheaper than SHA-256 in a process that has just started. */
export function checksum(text: string): number {
  let hash = text.length;
  const mix = (word: number): void => {
    hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x5bd1e995);
  };
  if (text.length < 256) {
    for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
    return hash;
  }
  const bytes = Buffer.alloc((Buffer.byteLength(text) + 3) & ~3);
  bytes.write(text);
  new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2).forEach(mix);
  return hash;
}
