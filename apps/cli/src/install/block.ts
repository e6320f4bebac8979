// Keelson's block in a file of standing instructions. Its first line holds the hash of the rest, which shows an edit.
import { KeelsonError } from '@keelson/protocol';
import { appendSection, cutSection, lineAt, lineEndOf, sha256 } from '@keelson/workspace';
import type { Target } from './files.ts';
import { messages } from './messages.ts';

const END = '<!-- keelson:end -->';
const MARKER = /^<!-- keelson:(?:begin v1 ([0-9a-f]{8})|end) -->(?=[ \t]*$)/gm;

interface Block {
  from: number;
  to: number;
  body: string;
  intact: boolean;
}

/** A formatter that wraps the lines has made no edit. */
const digestOf = (body: string): string => sha256(body.replace(/\s+/g, '')).slice(0, 8);

export function blockIn(text: string, file: string): Block | undefined {
  const markers = [...text.matchAll(MARKER)];
  const [begin, end, extra] = markers;
  if (!begin) return undefined;
  if (!begin[1] || !end || end[1] || extra) {
    throw new KeelsonError(messages.brokenBlock({ file, line: lineAt(text, (extra ?? begin).index) }));
  }
  const body = text.slice(begin.index + begin[0].length, end.index);
  return { from: begin.index, to: end.index + END.length, body, intact: digestOf(body) === begin[1] };
}

const linesOf = (body: string): string[] => body.trim().split(/\r\n|\n|\r/);

export function blockTarget(path: string, body: string): Target {
  const lines = [`<!-- keelson:begin v1 ${digestOf(body)} -->`, '', ...linesOf(body), '', END];
  const replace = (text: string, { from, to }: Block, by: string[]): string =>
    text.slice(0, from) + by.join(lineEndOf(text)) + text.slice(to);
  return {
    path,
    edit(text, file) {
      const block = blockIn(text, file);
      if (!block) return appendSection(text, lines);
      return block.intact && digestOf(block.body) !== digestOf(body) ? replace(text, block, lines) : text;
    },
    revert(text, file) {
      const block = blockIn(text, file);
      if (!block) return text;
      const theirs = block.intact ? [] : linesOf(block.body).filter((line) => !lines.includes(line));
      return theirs.length > 0 ? replace(text, block, theirs) : cutSection(text, block.from, block.to);
    },
  };
}
