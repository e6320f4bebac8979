// `codesearch`: the index picks the files, and the lines come from the files as they are now.
import type { SearchHit } from '@keelson/contracts/graphify';
import { tokenize } from '@keelson/search';
import { redact } from '@keelson/workspace';
import { textAt } from '../read/file.ts';
import { linesPerPassage } from '../read/words.ts';
import type { Store } from '../store/store.ts';
import type { History } from '../update/history.ts';
import { type Found, type Hit, search } from './search.ts';

export interface Wanted {
  text: string;
  limit: number;
  /** Searches for this in place of the words of `text`. */
  pattern?: RegExp;
  within?(path: string): boolean;
}

const LONGEST_LINE = 200;
const LINES_PER_FILE = 3;
const DEFINITION = /^\s*(export|pub|public|def|func|fn|class|function|type|interface|struct)\b/;

function hitOf(file: string, lines: string[], at: number, exact: boolean, column = 0): SearchHit {
  const from = column > LONGEST_LINE / 2 ? column - LONGEST_LINE / 2 : 0;
  const line = lines[at] ?? '';
  return {
    file,
    line: at + 1,
    exact,
    text: redact(line)
      .slice(line.length > LONGEST_LINE ? from : 0)
      .trim()
      .slice(0, LONGEST_LINE),
  };
}

/** The readable files, code before tests and docs. */
export function filesWithin({ sources }: Store, within: Wanted['within']): string[] {
  const files = [...sources.numbers.keys()].filter((path) => within?.(path) ?? true).sort();
  const isCode = (path: string): boolean => sources.brief(path)?.[1] === 'code';
  return [...files.filter(isCode), ...files.filter((path) => !isCode(path))];
}

function withEveryTerm({ sources }: Store, text: string): string[] {
  const [first = [], ...others] = [...new Set(tokenize(text))].slice(0, 20).map((term) => sources.holders(term));
  const sets = others.map((files) => new Set(files));
  return first.filter((file) => sets.every((set) => set.has(file)));
}

/** The line with the most of the question, in the passage with the most. */
function fittingLine({ file, passages }: Hit, lines: string[], { rarities }: Found): SearchHit[] {
  const size = linesPerPassage(lines.length);
  const start = passages.indexOf(Math.max(...passages)) * size;
  const scores = lines.slice(start, start + size).map((line) => {
    const worth = [...new Set(tokenize(line))].reduce((sum, term) => sum + (rarities.get(term) ?? 0), 0);
    return DEFINITION.test(line) ? worth * 1.2 : worth;
  });
  const most = Math.max(0, ...scores);
  return most > 0 ? [hitOf(file, lines, start + scores.indexOf(most), false)] : [];
}

/** Lines that hold the text as written come first. `more` tells that the limit has cut some of those off. */
export function findLines(
  root: string,
  store: Store,
  history: History,
  wanted: Wanted,
): { hits: SearchHit[]; more: boolean } {
  const { text, limit, pattern, within } = wanted;
  const literal = text.trim().toLowerCase();
  const columnIn = (line: string): number => (pattern ? line.search(pattern) : line.toLowerCase().indexOf(literal));
  const linesOf = (file: string): string[] => (store.sources.brief(file)?.[6] ? [] : textAt(root, file).split('\n'));

  const exactIn = (files: string[]): SearchHit[][] => {
    const byFile: SearchHit[][] = [];
    for (const file of files) {
      const lines = linesOf(file);
      const matching = lines.flatMap((line, at) => (columnIn(line) >= 0 ? at : []));
      const isDefinition = (at: number): number => Number(DEFINITION.test(lines[at] ?? ''));
      const first = matching.sort((a, b) => isDefinition(b) - isDefinition(a)).slice(0, limit + 1);
      if (first.length > 0) byFile.push(first.map((at) => hitOf(file, lines, at, true, columnIn(lines[at] ?? ''))));
      if (byFile.length > limit) break;
    }
    return byFile;
  };

  const found = pattern || !literal ? undefined : search(store, history, text, Math.max(limit, 50), within);
  const holding = new Set(found ? withEveryTerm(store, text).filter((path) => within?.(path) ?? true) : []);
  const ranked = found?.hits.map(({ file }) => file).filter((file) => holding.has(file)) ?? [];
  let byFile = exactIn([...new Set([...ranked, ...holding])]);
  // The index knows whole words only, so a part of one, or a pattern, takes reading every file.
  if (byFile.length === 0 && (pattern || /^\S+$/.test(literal) || found?.rarities.size === 0))
    byFile = exactIn(filesWithin(store, within));

  // Each file shows a few lines before any shows more.
  const exact = [
    ...byFile.flatMap((hits) => hits.slice(0, LINES_PER_FILE)),
    ...byFile.flatMap((hits) => hits.slice(LINES_PER_FILE)),
  ];
  const kept = new Set(exact.slice(0, limit));
  const hits = byFile.flatMap((each) => each.filter((hit) => kept.has(hit)).sort((a, b) => a.line - b.line));
  const isOneName = hits.length > 0 && /^\S+$/.test(literal);
  for (const hit of isOneName ? [] : (found?.hits ?? [])) {
    if (!found || hits.length >= limit) break;
    if (!hits.some(({ file }) => file === hit.file)) hits.push(...fittingLine(hit, linesOf(hit.file), found));
  }
  return { hits, more: exact.length > limit };
}
