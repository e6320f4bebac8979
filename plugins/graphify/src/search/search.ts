import { tokenize } from '@keelson/search';
import { type GraphNode, nodeOf, ownName } from '../graph.ts';
import { PASSAGES } from '../read/words.ts';
import type { Store } from '../store/store.ts';
import type { History } from '../update/history.ts';
import { type Question, questionOf } from './question.ts';
import { gather } from './signals.ts';
import { type Signal, WEIGHTS } from './weights.ts';

export interface Hit {
  file: string;
  score: number;
  /** How well each of the file's passages fits. */
  passages: Float32Array;
}

export interface Found {
  hits: Hit[];
  question: Question;
  /** What each of the question's terms is worth. */
  rarities: Map<string, number>;
}

const SYMBOLS_PER_FILE = 3;
/** Whoever asks for one name wants its definition, however lately its users changed. No commit's subject teaches that. */
const ONE_NAME = /^\s*[\w$]+\s*$/;
const DEFINITION_LEAD = 4;

export function search(
  store: Store,
  history: History,
  query: string,
  limit: number,
  within?: (path: string) => boolean,
): Found {
  const question = questionOf(query);
  const { candidates, passages, rarities } = gather(store, history, question, limit, within);
  const weights = Object.values(WEIGHTS).flatMap((group) => Object.entries(group)) as [Signal, number][];
  const lead = ONE_NAME.test(query) ? DEFINITION_LEAD : 0;
  const hits = candidates.map(({ file, number, signals }) => ({
    file,
    score: weights.reduce((sum, [name, weight]) => sum + weight * signals[name], lead * signals.defines),
    passages: passages.subarray(number * PASSAGES, (number + 1) * PASSAGES),
  }));
  return { hits: hits.sort((a, b) => b.score - a.score).slice(0, limit), question, rarities };
}

/** A file's symbols that fit the question, best first, or else the file itself. */
export function nodesIn({ sources }: Store, file: string, { question, rarities }: Found): GraphNode[] {
  const scored = (sources.get(file)?.outline?.definitions ?? []).map((definition) => {
    const own = ownName(definition.name);
    const worthOf = (terms: string[]): number =>
      terms.reduce((sum, term) => sum + (rarities.get(term) ?? 0), 0) / Math.sqrt(terms.length || 1);
    const fit = worthOf(tokenize(own));
    // A class that fits says little about which of its members does.
    const score = fit && fit + worthOf(tokenize(definition.name.slice(0, -own.length))) / 2;
    return { definition, score: question.names.has(own.toLowerCase()) ? 2 * score : score };
  });
  const best = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, SYMBOLS_PER_FILE);
  return best.length > 0 ? best.map(({ definition }) => nodeOf(file, definition)) : [nodeOf(file)];
}
