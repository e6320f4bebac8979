import type { Row } from './table.ts';
import { tokenize } from './tokenize.ts';

/** A word that only suggests a topic counts for this much of one that names it. */
const SUGGESTS = 0.8;
/** How steeply a word loses its say in one topic by belonging to others too. */
const AMBIGUITY = 0.6;

export interface Thesaurus {
  /** The first name of each topic. Its place here is its number. */
  names: string[];
  /** For each term or phrase, its topics, each with a strength up to 1. */
  topics: Map<string, Row>;
}

/** Each two neighbouring terms, as one key. No term has an underscore. */
export const phrasesOf = (terms: string[]): string[] => terms.slice(1).map((term, at) => `${terms[at]}_${term}`);

/** Each line is `names: words that suggest it`, and `_` joins the two words of a phrase. */
export function parseThesaurus(text: string): Thesaurus {
  const lines = text.split('\n').filter((line) => /\w/.test(line));
  const topics = new Map<string, Row>();
  lines.forEach((line, topic) => {
    line.split(':').forEach((words, side) => {
      for (const word of words.match(/\w+/g) ?? []) {
        const terms = tokenize(word.replaceAll('_', ' '));
        // A phrase that loses a stop word is dropped: what is left would mean something else.
        const [key] = word.includes('_') ? phrasesOf(terms) : terms;
        if (key === undefined) continue;
        const row = topics.get(key) ?? [];
        if (!row.some(([known]) => known === topic)) row.push([topic, side === 0 ? 1 : SUGGESTS]);
        topics.set(key, row);
      }
    });
  });
  for (const row of topics.values()) {
    const total = row.reduce((sum, [, strength]) => sum + strength, 0);
    for (const cell of row) cell[1] *= (cell[1] / total) ** AMBIGUITY;
  }
  return { names: lines.map((line) => /\w+/.exec(line)?.[0] ?? ''), topics };
}
