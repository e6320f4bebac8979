// Turns one file's bytes into what the index keeps of it.
import { tokenize } from '@keelson/search';
import { findMatches } from '@keelson/syntax';
import { decodeText } from '@keelson/workspace';
import { outlineOf } from './extract.ts';
import { LANGUAGES, languageOf } from './languages/index.ts';
import type { Outline } from './outline.ts';

export interface Source {
  path: string;
  /** Git's id of the content. */
  blob: string;
  /** Why it was not read. It is still a node, so that imports of it are found. */
  skipped?: 'binary' | 'huge' | 'minified';
  words?: Words;
  outline?: Outline;
  /** The text of a file that a resolver reads. */
  setting?: string;
}

export interface Words {
  /** ` term:count` for each term. One string loads many times faster than an object would. */
  counts: string;
  length: number;
}

export const MAX_FILE_BYTES = 1024 * 1024;
const MINIFIED = { bytes: 10_000, meanLine: 500 };

export function wordsOf(text: string): Words {
  const terms = tokenize(text);
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return { counts: Array.from(counts, ([term, count]) => ` ${term}:${count}`).join(''), length: terms.length };
}

export async function readSource(path: string, blob: string, bytes: Buffer): Promise<Source> {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const known = languageOf(path);
  // Source may hold a NUL in a string. A video that is named `.ts` also fails to decode.
  if (text.includes('\0') && (!known || text.includes('\uFFFD'))) return { path, blob, skipped: 'binary' };
  if (LANGUAGES.some(({ isSetting }) => isSetting?.(path, text))) {
    return { path, blob, words: wordsOf(text), setting: text };
  }
  if (text.length > MINIFIED.bytes && text.length / text.split('\n').length > MINIFIED.meanLine) {
    return { path, blob, skipped: 'minified' };
  }
  const outline = known && outlineOf(text, await findMatches(known.grammar, text, known.query), known.language);
  return { path, blob, words: wordsOf(text), ...(outline && { outline }) };
}
