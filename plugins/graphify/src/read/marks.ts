// The captures that a language's query may use. Each match has one mark, which says what was found.
import type { Match, Span } from '@keelson/syntax';

/** Of two marks on one node, the earlier here is the outer: a function's name lies outside its scope. */
const MARKS = [
  ...(['space', 'qualifier', 'from', 'exported', 'hidden', 'extension'] as const),
  ...(['class', 'method', 'function', 'type', 'variable', 'namespace'] as const),
  ...(['scope', 'block', 'field', 'binding', 'hoisted'] as const),
  ...(['module', 'import', 'import.name', 'export.local', 'export.default', 'call', 'inherits', 'reference'] as const),
];
const RANKS = new Map<string, number>(MARKS.map((mark, rank) => [mark, rank]));

interface Marked {
  mark: (typeof MARKS)[number];
  rank: number;
  span: Span;
  match: Match;
}

export function inOrder(matches: Match[]): Marked[] {
  const marked: Marked[] = [];
  for (const match of matches) {
    let rank = MARKS.length;
    for (const name in match) rank = Math.min(rank, RANKS.get(name) ?? rank);
    const mark = MARKS[rank];
    const span = mark && match[mark];
    if (span) marked.push({ mark, rank, span, match });
  }
  return marked.sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end || a.rank - b.rank);
}

export const localOf = (match: Match): Span | undefined =>
  match['import.local'] ?? match['import.name'] ?? match['import.default'] ?? match['import.namespace'];
