// SQLite finds the candidates, and they are scored here: its own BM25 gives no weight to a term that half the
// memories hold, which in a small store is nearly every term.
import { bm25, tokenize } from '@keelson/search';
import { fitsPrompt } from './fit.ts';
import type { Row, Store } from './store.ts';

export interface Hit {
  id: string;
  text: string;
  /** Compares within one search only. */
  score: number;
  /** Close enough that a prompt with these words would be told of it unasked. */
  fits: boolean;
}

/** People put their own words before or after what they paste. */
const EDGE_CHARS = 2_000;
const MIN_CANDIDATES = 50;
/** Index entries that one search may read. Past this, its commonest terms score candidates but find none. */
const MAX_POSTINGS = 5_000;
/** Notes stored in one sitting tend to be about one thing: the share of a score that goes one and two places away. */
const NEIGHBOUR_SHARES = [0.4, 0.2];
const SITTING_MS = 10 * 60_000;

/** Best first. Every hit shares a term with the query. */
export function search(store: Store, query: string, limit: number): Hit[] {
  const edges = query.length > 2 * EDGE_CHARS ? `${query.slice(0, EDGE_CHARS)} ${query.slice(-EDGE_CHARS)}` : query;
  const terms = [...new Set(tokenize(edges))];
  const holders = store.holders(terms);
  if (holders.size === 0) return [];

  const found = store.matching(rarest(holders, limit), Math.max(MIN_CANDIDATES, limit));
  const rows = store.rows([...new Set(found.flatMap((seq) => [seq, ...around(seq).map((near) => near.seq)]))]);
  const size = store.size();
  const own = ownScores(rows, holders, size);
  const lent = ({ seq, at }: Row): number =>
    around(seq).reduce((sum, { seq: other, share }) => {
      const near = own.get(other);
      return near && Math.abs(near.row.at - at) < SITTING_MS ? sum + share * near.score : sum;
    }, 0);

  const fits = fitsPrompt(terms, holders, size);
  return [...own.values()]
    .map(({ row, score }) => ({ row, score: score + lent(row) }))
    .sort((a, b) => b.score - a.score || b.row.seq - a.row.seq)
    .slice(0, limit)
    .map(({ row, score }) => ({ id: row.id, text: row.text, score: +score.toPrecision(4), fits: fits(row.terms) }));
}

const around = (seq: number): { seq: number; share: number }[] =>
  NEIGHBOUR_SHARES.flatMap((share, index) => [seq - index - 1, seq + index + 1].map((near) => ({ seq: near, share })));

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

function ownScores(rows: Row[], holders: Map<string, number>, size: number): Map<number, { row: Row; score: number }> {
  const meanLength = rows.reduce((sum, { terms }) => sum + terms.length, 0) / rows.length;
  const scores = new Map<number, { row: Row; score: number }>();
  for (const row of rows) {
    const counts = new Map<string, number>();
    for (const term of row.terms) if (holders.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
    let score = 0;
    for (const [term, count] of counts)
      score += bm25(holders.get(term) ?? 0, size)(count, row.terms.length / meanLength);
    if (score > 0) scores.set(row.seq, { row, score });
  }
  return scores;
}
