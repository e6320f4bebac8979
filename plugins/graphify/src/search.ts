import { bm25, rank, tokenize } from '@keelson/search';
import { type FileKind, fileKind } from '@keelson/workspace';
import { type GraphNode, nodeOf } from './graph.ts';
import { type Source, type Words, wordsOf } from './source.ts';

export interface Hit {
  file: string;
  /** The file's symbols that match, best first, or else the file itself. */
  nodes: GraphNode[];
}

const NO_WORDS: Words = { counts: '', length: 0 };

/** Each is ranked on its own, and the scores are added with these weights. */
const FIELDS: { weight: number; of(source: Source): Words }[] = [
  { weight: 1, of: ({ words }) => words ?? NO_WORDS },
  { weight: 0.5, of: ({ path }) => wordsOf(path.replace(/\.\w+$/, '')) },
  { weight: 0.5, of: ({ outline }) => wordsOf(outline?.definitions.map(({ name }) => name).join(' ') ?? '') },
];

/** Tests and docs repeat the words of the code that they describe, and it is the code that is looked for. */
const KIND_WEIGHTS: Partial<Record<FileKind, number>> = { test: 0.5, docs: 0.5, generated: 0.5 };
const MAX_TERMS = 500;
const SYMBOLS_PER_FILE = 3;

const fieldsBySources = new WeakMap<Source[], Words[][]>();

export function search(sources: Source[], query: string, limit: number): Hit[] {
  const terms = [...new Set(tokenize(query))].slice(0, MAX_TERMS);
  if (terms.length === 0) return [];
  const fields = fieldsBySources.get(sources) ?? FIELDS.map((field) => sources.map(field.of));
  fieldsBySources.set(sources, fields);
  const scores = fields.map((documents) => scoresOf(documents, terms));

  return sources
    .map((source, at) => {
      const score = FIELDS.reduce((sum, { weight }, field) => sum + weight * (scores[field]?.[at] ?? 0), 0);
      return { source, score: score && score * (KIND_WEIGHTS[fileKind(source.path)] ?? 1) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ source: { path, outline } }) => {
      const symbols = rank(query, outline?.definitions ?? [], ({ name }) => name).slice(0, SYMBOLS_PER_FILE);
      return { file: path, nodes: symbols.length > 0 ? symbols.map(({ item }) => nodeOf(path, item)) : [nodeOf(path)] };
    });
}

/** BM25 for each document. */
export function scoresOf(documents: Words[], terms: string[]): number[] {
  // A term has only letters, marks and digits, so it needs no escaping.
  const pattern = new RegExp(` (${terms.join('|')}):(\\d+)`, 'g');
  const found = documents.map(({ counts }) => [...counts.matchAll(pattern)]);
  const holders = new Map<string | undefined, number>();
  for (const matches of found) for (const [, term] of matches) holders.set(term, (holders.get(term) ?? 0) + 1);
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  return documents.map(({ length }, at) => {
    let score = 0;
    for (const [, term, count] of found[at] ?? []) {
      score += bm25(holders.get(term) ?? 0, documents.length)(Number(count), length / meanLength);
    }
    return score;
  });
}
