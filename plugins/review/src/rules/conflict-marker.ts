import { defineMessages } from '@keelson/plugin-kit';
import type { Source } from '../diff/source.ts';
import type { Rule } from '../rule.ts';

const messages = defineMessages('review.conflict_marker', {
  left: 'A merge conflict was left in the file. Resolve it and remove the markers.',
});

const OPENING = /^<{7}( |$)/;
const CLOSING = /^>{7}( |$)/;

export const conflictMarker: Rule = {
  code: 'conflict_marker',
  *check({ files }) {
    for (const { path, after } of files) {
      if (after.role === 'fixture' || /\.(patch|diff|snap)$/.test(path)) continue;
      const markers = after.changed.filter((line) => OPENING.test(after.line(line)) || CLOSING.test(after.line(line)));
      const line = markers.find((marker) => !isQuoted(after, marker));
      if (line) yield { file: path, line, severity: 'high', message: messages.left(), subject: 'conflict' };
    }
  },
};

/** A tool that deals with conflicts shows them in strings and code blocks. */
function isQuoted(source: Source, line: number): boolean {
  if (source.role === 'docs') {
    const fences = source.lines.slice(0, line).filter((text) => /^\s*(```|~~~)/.test(text));
    return fences.length % 2 === 1;
  }
  const node = source.wholeRoot?.descendantForIndex(source.layout.startOf(line - 1) + 1);
  return /string|comment/.test(node?.type ?? '') && !source.wholeRoot?.hasError;
}
