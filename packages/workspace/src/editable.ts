// A file is written back in the encoding that it came in, so that the bytes which Keelson did not touch stay the same.
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeText } from './decode.ts';

export interface Editable {
  text: string;
  encode(text: string): Buffer;
}

const ENCODERS: Record<string, Editable['encode']> = {
  'utf-8': (text) => Buffer.from(`\uFEFF${text}`),
  'utf-16le': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'utf-16be': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

/** Undefined for bytes that are no text, or that would not come back as they are. */
export function editable(bytes: Buffer = Buffer.alloc(0)): Editable | undefined {
  const marked = ENCODERS[getBOMEncoding(bytes) ?? ''];
  // Any older code page passes through Latin-1 unharmed, and agrees with it on ASCII.
  const plain = isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = marked ? decodeText(bytes) : bytes.toString(plain);
  const encode = marked ?? ((edited: string) => Buffer.from(edited, plain));
  return !text.includes('\0') && encode(text).equals(bytes) ? { text, encode } : undefined;
}
