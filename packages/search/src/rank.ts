import { tokenize } from './tokenize.ts';

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

export interface Ranked<Item> {
  item: Item;
  score: number;
}

/**
 * BM25 for one term that `matching` of `total` documents hold. The function it returns scores one document from the
 * term's count there, and the document's length divided by the mean length.
 */
export function bm25(matching: number, total: number): (count: number, relativeLength: number) => number {
  const rarity = Math.log(1 + (total - matching + 0.5) / (matching + 0.5));
  return (count, relativeLength) =>
    (rarity * count * (SATURATION + 1)) / (count + SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength));
}

/** The items that share a term with the query, best first. Equal scores keep their order. */
export function rank<Item>(query: string, items: readonly Item[], textOf: (item: Item) => string): Ranked<Item>[] {
  const wanted = new Set(tokenize(query));
  if (wanted.size === 0) return [];

  const matching = new Map<string, number>();
  const documents = items.map((item) => {
    const terms = tokenize(textOf(item));
    const counts = new Map<string, number>();
    for (const term of terms) if (wanted.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const term of counts.keys()) matching.set(term, (matching.get(term) ?? 0) + 1);
    return { item, counts, length: terms.length };
  });
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;

  return documents
    .filter(({ counts }) => counts.size > 0)
    .map(({ item, counts, length }) => {
      let score = 0;
      for (const [term, holders] of matching) {
        score += bm25(holders, items.length)(counts.get(term) ?? 0, length / meanLength);
      }
      return { item, score };
    })
    .sort((a, b) => b.score - a.score);
}
