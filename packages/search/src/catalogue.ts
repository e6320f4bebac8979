// Indexes short documents with weighted fields (BM25F), by their words and by the topics of those words.
import { type Row, tableOf } from './table.ts';
import { parseThesaurus, phrasesOf, type Thesaurus } from './thesaurus.ts';
import { tokenize } from './tokenize.ts';

const WORD_SATURATION = 2;
const TOPIC_SATURATION = 3.5;
const LENGTH_PENALTY = 0.4;
const PLAIN_WEIGHT = 0.33;
const SHORTEST_PART = 4;
const WORD_IN_PROFILE = 0.6;

export interface Field {
  /** Under 1, it is background: only its known phrases are kept. */
  weight: number;
  /** Its words may be run together, as in `dockerlinter`. */
  joined?: boolean;
}

export interface Knowledge {
  /** One topic a line: `names: words that suggest it`. `_` joins the two words of a phrase. */
  topics?: string;
  /** Words that say little, however rare they are among the documents. */
  plainWords?: string;
}

/** Plain data, which may be stored as JSON. */
export interface Catalogue {
  size: number;
  /** The documents of each term, phrase and topic. */
  postings: string;
  /** The same for the documents' profiles, which leave background fields out. */
  profiles: string;
  /** The topics of each term and phrase. */
  topics: string;
  topicNames: string[];
  /** The number of each document's strongest topic, or -1. */
  mainTopics: number[];
  /** The weights of the terms that count for less than 1. */
  plain: string;
}

export const topicKey = (topic: number): string => `#${topic}`;

/** The known words at either end of longer, unknown ones. */
function partsOf(text: string, { topics }: Thesaurus): string[] {
  return (text.match(/[A-Za-z][a-z]{6,40}/g) ?? []).flatMap((word) => {
    if (tokenize(word).some((whole) => topics.has(whole))) return [];
    const ends: string[] = [];
    for (let size = SHORTEST_PART; size <= word.length - 2; size++) ends.push(word.slice(0, size), word.slice(-size));
    return [...new Set(tokenize(ends.join(' ')))].filter((part) => topics.has(part));
  });
}

/** A vector of length 1 over the terms and their topics. */
export function profileOf(terms: string[], topicsOf: (key: string) => Row, isPlain: (term: string) => boolean) {
  const sums = new Map<string, number>();
  const add = (key: string, weight: number) => sums.set(key, (sums.get(key) ?? 0) + weight);
  const telling = [...new Set(terms)].filter((term) => !isPlain(term));
  for (const term of telling) add(term, WORD_IN_PROFILE);
  for (const key of [...telling, ...new Set(phrasesOf(terms))]) {
    for (const [topic, strength] of topicsOf(key)) add(topicKey(topic), strength);
  }
  const length = Math.hypot(...sums.values());
  return [...sums].map(([key, sum]) => [key, sum / length] as const);
}

const meanOf = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

/** Each document is its texts, in the order of `fields`. */
export function buildCatalogue(documents: string[][], fields: Field[], knowledge: Knowledge = {}): Catalogue {
  const thesaurus = parseThesaurus(knowledge.topics ?? '');
  const plain = new Set(tokenize(knowledge.plainWords ?? ''));
  const phraseStarts = new Set([...thesaurus.topics.keys()].flatMap((key) => key.split('_').slice(0, -1)));
  const tokenised = documents.map((texts) => fields.map((_, field) => tokenize(texts[field] ?? '')));
  const meanLengths = fields.map((_, field) => meanOf(tokenised.map((all) => all[field]?.length ?? 0).filter(Boolean)));

  const [postings, profiles] = [new Map<string, Row>(), new Map<string, Row>()];
  const post = (key: string, id: number, weight: number, rows = postings): void => {
    if (!rows.get(key)?.push([id, weight])) rows.set(key, [[id, weight]]);
  };
  const mainTopics = tokenised.map((document, id) => {
    const counts = new Map<string, number>();
    const add = (key: string, count: number) => counts.set(key, (counts.get(key) ?? 0) + count);
    fields.forEach(({ weight, joined }, field) => {
      const terms = document[field] ?? [];
      const each = weight / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * terms.length) / (meanLengths[field] || 1));
      for (const term of terms) add(term, each);
      terms.forEach((term, at) => {
        if (at + 1 === terms.length || (weight < 1 && !phraseStarts.has(term))) return;
        const phrase = `${term}_${terms[at + 1]}`;
        if (weight >= 1 || thesaurus.topics.has(phrase)) add(phrase, each);
      });
      if (joined) for (const part of partsOf(documents[id]?.[field] ?? '', thesaurus)) add(part, each / 2);
    });
    const topics = new Float32Array(thesaurus.names.length);
    // Destructuring is slow in code that has just started, and this runs for every word of every document.
    counts.forEach((count, key) => {
      post(key, id, count / (count + WORD_SATURATION));
      thesaurus.topics.get(key)?.forEach((cell) => {
        topics[cell[0]] = (topics[cell[0]] ?? 0) + count * cell[1] * (plain.has(key) ? PLAIN_WEIGHT : 1);
      });
    });
    topics.forEach((count, topic) => {
      if (count > 0) post(topicKey(topic), id, count / (count + TOPIC_SATURATION));
    });
    const foreground = fields.flatMap(({ weight }, field) => (weight >= 1 && document[field]) || []);
    const profile = profileOf(
      foreground,
      (key) => thesaurus.topics.get(key) ?? [],
      (term) => plain.has(term),
    );
    for (const [key, weight] of profile) post(key, id, weight, profiles);
    const [strongest] = profile.filter(([key]) => key.startsWith('#')).sort((a, b) => b[1] - a[1]);
    return strongest ? Number(strongest[0].slice(1)) : -1;
  });
  return {
    size: documents.length,
    postings: tableOf(postings),
    profiles: tableOf(profiles),
    topics: tableOf(thesaurus.topics),
    topicNames: thesaurus.names,
    mainTopics,
    plain: tableOf(new Map([...plain].map((term) => [term, [[0, PLAIN_WEIGHT]]]))),
  };
}
