// Hosts save a session as JSON Lines.
import { readOutput } from '@keelson/workspace';
import { type Fields, itemsOf, parsedFields, stringOf } from './payload.ts';

const TAIL_BYTES = 512 * 1024;

/** A line that is torn, or no object, has no fields. */
export const transcriptRows = (text: string): Fields[] => text.split('\n').map(parsedFields);

/** The words of a message, whose content is a string or a list of blocks. */
export const wordsIn = (content: unknown): string =>
  stringOf(content) ??
  itemsOf(content)
    .flatMap(({ text }) => stringOf(text) ?? [])
    .join('\n');

/** Reads only the end of the file, so its cost does not grow with the session. No fields when there is no such line. */
export function lastLineWith(mark: RegExp | string, transcript: unknown): Fields {
  try {
    const lines = typeof transcript === 'string' ? readOutput(transcript, TAIL_BYTES).split('\n') : [];
    return parsedFields(lines.findLast((line) => (typeof mark === 'string' ? line.includes(mark) : mark.test(line))));
  } catch {
    return {};
  }
}
