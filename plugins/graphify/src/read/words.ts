// A file's words, as postings. Each tells how often the text, the symbols and the path have it, and in which passages.
import { tokenize } from '@keelson/search';
import type { Keyed } from '../store/postings.ts';

/** One bit for each. */
export const PASSAGES = 32;
const SHORTEST_PASSAGE = 16;

/** Where each count lies in a posting's `small`. */
export const FIELDS = {
  text: { shift: 0, most: 127 },
  symbols: { shift: 7, most: 7 },
  folders: { shift: 10, most: 1 },
  name: { shift: 11, most: 1 },
};
export type Field = keyof typeof FIELDS;

export const linesPerPassage = (lines: number): number => Math.max(SHORTEST_PASSAGE, Math.ceil(lines / PASSAGES));

/** `lengths` are in words. */
export function wordsOf(texts: Record<Field, string>): { keys: Keyed[]; lengths: Record<Field, number> } {
  const found = new Map<string, [string, number, number]>();
  const lengths = { text: 0, symbols: 0, folders: 0, name: 0 };
  const add = (field: Field, text: string, passage: number): void => {
    const { shift, most } = FIELDS[field];
    const terms = tokenize(text);
    lengths[field] += terms.length;
    for (const term of terms) {
      const keyed = found.get(term);
      if (!keyed) found.set(term, [term, 1 << shift, passage]);
      else {
        if (((keyed[1] >> shift) & most) < most) keyed[1] += 1 << shift;
        keyed[2] |= passage;
      }
    }
  };
  const lines = texts.text.split('\n');
  const size = linesPerPassage(lines.length);
  for (let at = 0; at < lines.length; at += size) add('text', lines.slice(at, at + size).join('\n'), 1 << (at / size));
  for (const field of ['symbols', 'folders', 'name'] as const) add(field, texts[field], 0);
  return { keys: [...found.values()], lengths };
}
