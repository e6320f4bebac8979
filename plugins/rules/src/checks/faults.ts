// What one change to one file does against a check. What the file already had is never the change's fault.
import type { Message } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Check } from './definition.ts';

export interface Edit {
  path: string;
  /** Undefined for a new file. Both have plain line ends. */
  before?: string;
  after: string;
}

export interface Fault {
  line?: number;
  what: Message;
}

const MAX_QUOTED_CHARS = 80;

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);

/** A line that only moved, or was indented, is not new. */
function forbiddenLines({ before = '', after }: Edit, pattern: RegExp): Fault[] {
  const earlier = new Map<string, number>();
  for (const line of linesOf(before)) earlier.set(line.trim(), (earlier.get(line.trim()) ?? 0) + 1);
  return linesOf(after).flatMap((line, at) => {
    if (!pattern.test(line)) return [];
    const left = earlier.get(line.trim()) ?? 0;
    earlier.set(line.trim(), left - 1);
    return left > 0
      ? []
      : { line: at + 1, what: messages.forbiddenLine({ text: redact(line.trim()).slice(0, MAX_QUOTED_CHARS) }) };
  });
}

export function faultsIn(edit: Edit, { pattern, require, when, maxLines, maxBytes, noNewFiles }: Check): Fault[] {
  const { before, after } = edit;
  const faults = pattern ? forbiddenLines(edit, pattern) : [];
  const lacks = (text: string): boolean => !!require && (when?.test(text) ?? true) && !require.test(text);
  if (lacks(after) && (before === undefined || !lacks(before))) {
    faults.push({ what: messages.lacks({ pattern: require?.source ?? '' }) });
  }
  const [lines, bytes] = [linesOf(after).length, Buffer.byteLength(after)];
  if (maxLines && lines > Math.max(maxLines, linesOf(before ?? '').length)) {
    faults.push({ line: maxLines + 1, what: messages.tooLong({ lines, limit: maxLines }) });
  }
  if (maxBytes && bytes > Math.max(maxBytes, Buffer.byteLength(before ?? ''))) {
    faults.push({ what: messages.tooBig({ bytes, limit: maxBytes }) });
  }
  if (noNewFiles && before === undefined) faults.push({ what: messages.newFile() });
  return faults;
}
