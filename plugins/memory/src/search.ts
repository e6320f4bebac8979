// SQLite finds the candidates, and they are scored here: its own BM25 gives no weight to a term that half the
// memories hold, which in a small store is nearly every term, and cannot compare across stores.
import { bm25, tokenize } from '@keelson/search';
import { fitsPrompt } from './fit.ts';
import type { Row, Store, Ties } from './store.ts';

/** What one store has for a query. */
export interface Candidates {
  rows: Row[];
  ties: Map<number, Ties>;
  /** How many of its `size` memories hold each term. */
  holders: Map<string, number>;
  size: number;
}

export interface Scored<From> {
  row: Row;
  from: From;
  score: number;
}

/** People put their own words before or after what they paste. */
const EDGE_CHARS = 2_000;
const MIN_CANDIDATES = 50;
/** Index entries that one search may score. Past this, its commonest terms weigh candidates but find none. */
const MAX_POSTINGS = 2_000;
/**
 * Notes stored in one sitting tend to be about one thing, so a note borrows a term that it lacks from those around it:
 * at this share of the weight, by how many places later the other was stored. What came before counts for more.
 */
const NEIGHBOUR_SHARES: [offset: number, share: number][] = [
  [-2, 0.55],
  [-1, 0.7],
  [1, 0.5],
  [2, 0.4],
];
const SITTING_MS = 10 * 60_000;
/** A note's first word is usually what it is about. */
const SUBJECT_BONUS = 1.3;
/** A long note mostly says more, and not the same at more length, so its length counts against it only in part. */
const LENGTH_SHARE = 0.4;

export function termsOf(query: string): string[] {
  const edges = query.length > 2 * EDGE_CHARS ? `${query.slice(0, EDGE_CHARS)} ${query.slice(-EDGE_CHARS)}` : query;
  return [...new Set(tokenize(edges))];
}

function rarest(holders: Map<string, number>, limit: number): string[] {
  const chosen: string[] = [];
  let [postings, surelyFound] = [0, 0];
  for (const [term, count] of [...holders].sort((a, b) => a[1] - b[1])) {
    postings += count;
    if (postings > MAX_POSTINGS && surelyFound >= limit) break;
    chosen.push(term);
    surelyFound = count;
  }
  return chosen;
}

export function candidatesIn(store: Store, terms: string[], limit: number): Candidates {
  const holders = store.holders(terms);
  const [chosen, wanted] = [rarest(holders, limit), Math.max(MIN_CANDIDATES, limit)];
  const latest = Math.max(MAX_POSTINGS, limit);
  const best = (some: string[]): number[] => (some.length > 0 ? store.matching(some, wanted, latest) : []);
  // Of a very common term only the latest holders are scored, which must not hide the old holder of a rare one.
  const isCut = chosen.reduce((sum, term) => sum + (holders.get(term) ?? 0), 0) > latest;
  const found = [...best(chosen), ...(isCut ? best(chosen.slice(0, -1)) : [])];
  const seqs = [...new Set(found.flatMap((seq) => [seq, ...NEIGHBOUR_SHARES.map(([offset]) => seq + offset)]))];
  return { rows: store.rows(seqs), ties: store.ties(seqs), holders, size: store.roughSize() };
}

/** Best first. Every hit shares a term with the query. */
export function ranked<From extends Candidates>(
  sources: From[],
  terms: string[],
): { scored: Scored<From>[]; fits(terms: string[]): boolean } {
  const holders = new Map<string, number>();
  for (const [term, count] of sources.flatMap((source) => [...source.holders]))
    holders.set(term, (holders.get(term) ?? 0) + count);
  const size = sources.reduce((sum, source) => sum + source.size, 0);
  const all = sources.flatMap(({ rows }) => rows);
  const meanLength = all.reduce((sum, row) => sum + row.terms.length, 0) / all.length;
  const weightsOf = ({ terms: own }: Row): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const term of own) if (holders.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const length = 1 + LENGTH_SHARE * (own.length / meanLength - 1);
    return new Map([...counts].map(([term, count]) => [term, bm25(holders.get(term) ?? 0, size)(count, length)]));
  };

  const scored = sources.flatMap((from) => {
    const weighed = new Map(from.rows.map((row) => [row.seq, { row, weights: weightsOf(row) }]));
    return [...weighed.values()].flatMap(({ row, weights }) => {
      if (weights.size === 0) return [];
      const best = new Map(weights);
      for (const [offset, share] of NEIGHBOUR_SHARES) {
        const near = weighed.get(row.seq + offset);
        if (!near || Math.abs(near.row.at - row.at) >= SITTING_MS) continue;
        for (const [term, weight] of near.weights) best.set(term, Math.max(best.get(term) ?? 0, share * weight));
      }
      const sum = [...best.values()].reduce((total, weight) => total + weight, 0);
      return { row, from, score: sum * (weights.has(row.terms[0] ?? '') ? SUBJECT_BONUS : 1) };
    });
  });
  scored.sort((a, b) => b.score - a.score || b.row.seq - a.row.seq);
  return { scored, fits: fitsPrompt(terms, holders, size) };
}
