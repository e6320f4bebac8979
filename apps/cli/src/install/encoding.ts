// A file is written back in the encoding that it came in, so that the bytes which Keelson did not touch stay the same.
import { isUtf8 } from 'node:buffer';

export interface Decoded {
  text: string;
  encode(text: string): Buffer;
}

const BOM = '\uFEFF';

/** Undefined for bytes that are no text, or that would not come back as they are. */
export function decode(bytes: Buffer = Buffer.alloc(0)): Decoded | undefined {
  const decoded = guess(bytes);
  return !decoded.text.includes('\0') && decoded.encode(decoded.text).equals(bytes) ? decoded : undefined;
}

function guess(bytes: Buffer): Decoded {
  const start = bytes.toString('hex', 0, 3);
  if (start.startsWith('fffe')) {
    return { text: bytes.toString('utf16le', 2), encode: (text) => Buffer.from(BOM + text, 'utf16le') };
  }
  if (start.startsWith('feff') && bytes.length % 2 === 0) {
    const text = Buffer.from(bytes).swap16().toString('utf16le', 2);
    return { text, encode: (text) => Buffer.from(BOM + text, 'utf16le').swap16() };
  }
  // Any older code page passes through Latin-1 unharmed, and agrees with it on ASCII.
  if (!isUtf8(bytes)) return { text: bytes.toString('latin1'), encode: (text) => Buffer.from(text, 'latin1') };
  const mark = start === 'efbbbf' ? BOM : '';
  return { text: bytes.toString().slice(mark.length), encode: (text) => Buffer.from(mark + text) };
}
