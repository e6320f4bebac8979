// Ranks a catalogue's documents for a query.
import { type Catalogue, profileOf, topicKey } from './catalogue.ts';
import { keysStartingWith, type Row, rowOf } from './table.ts';
import { phrasesOf } from './thesaurus.ts';
import { tokenize } from './tokenize.ts';

// What each kind of match is worth, against the same word.
const SAME_PHRASE = 0.3;
const SAME_TOPIC = 2.2;
const SAME_START = 0.5;
const SHORTEST_START = 5;
/** A phrase is surer of its topic than a word is. */
const PHRASE_EVIDENCE = 1.5;
const LOOSE_PHRASE_EVIDENCE = 1;
/** A word with no topic has only its own match to count on, and one with many topics may be meant in another sense. */
const worthBy = (topics: number): number => (topics === 0 ? 1.3 : topics ** -0.3);
/** Numbers say little, and a Chinese word is several terms. */
const FRAGMENT = /^\d+$|[\u3040-\ud7af]/;
const FRAGMENT_WEIGHT = 0.35;
/** Rarity is judged as if there were this many documents more, since among a handful every word looks common. */
const UNSEEN_DOCUMENTS = 30;
/** A weight from which a document is about a thing, and does not just mention it. */
const ABOUT = 0.25;

export interface Hit {
  /** The document's place in the catalogue. */
  id: number;
  /** About 0.3 for a query of one word that only this document has. */
  score: number;
  /** From 0 to 1: the share of the query that it has, by word or by topic. */
  coverage: number;
  /** From 0 to 1: the cosine of the two profiles. It is low when either is mostly about something else. */
  resemblance: number;
  /** The query's terms that it has. */
  shared: string[];
  /** Those of which it has only the topic. */
  related: string[];
}

export interface Found {
  /** Best first. */
  hits: Hit[];
  /** The query's topics by name, each with the evidence for it: about 1 for a word of that topic alone. */
  topics: Map<string, number>;
}

interface Wanted {
  term: string;
  weight: number;
  /** By document: how much it has the term, and how much one of the term's topics. */
  same: Float32Array;
  near: Float32Array;
}

/** Stems that the stemmer left apart, such as `postgr` and `postgresql`: one begins with the other. */
function kinOf(term: string, postings: string): Row {
  if (term.length < SHORTEST_START) return [];
  return keysStartingWith(postings, term.slice(0, SHORTEST_START))
    .filter((key) => key !== term && !key.includes('_') && (key.startsWith(term) || term.startsWith(key)))
    .flatMap((key) => rowOf(postings, key));
}

/** Terms that nearly make a phrase: turned round, or with one word between them. */
function loosePairsOf(terms: string[]): [string, string][] {
  const exact = new Set(phrasesOf(terms));
  const pairs = new Map<string, [string, string]>();
  terms.forEach((term, at) => {
    for (const other of [...terms.slice(Math.max(0, at - 2), at), ...terms.slice(at + 2, at + 3)]) {
      if (!exact.has(`${term}_${other}`)) pairs.set(`${term}_${other}`, [term, other]);
    }
  });
  return [...pairs.values()];
}

function raise(levels: Float32Array, row: Row): void {
  for (const [id, weight] of row) if (weight > (levels[id] ?? 0)) levels[id] = weight;
}

function resemblances({ size, profiles, topics, plain }: Catalogue, terms: string[]): Float32Array {
  const cosines = new Float32Array(size);
  const profile = profileOf(
    terms,
    (key) => rowOf(topics, key),
    (term) => rowOf(plain, term).length > 0,
  );
  for (const [key, ours] of profile) {
    for (const [id, theirs] of rowOf(profiles, key)) cosines[id] = (cosines[id] ?? 0) + ours * theirs;
  }
  return cosines;
}

export function lookUp(catalogue: Catalogue, query: string, limit = catalogue.size): Found {
  const { size, postings, topics, topicNames, plain } = catalogue;
  const rarityAmong = (holders: number): number => Math.log(1 + (size + UNSEEN_DOCUMENTS) / (holders + 1)) ** 0.8;
  const sums = new Float64Array(size);
  const credit = (row: Row, worth: number, holding = row): void => {
    let holders = 0;
    for (const [, weight] of holding) holders += Math.min(1, weight * 2.5);
    const each = (worth * rarityAmong(holders)) / rarityAmong(1);
    for (const [id, weight] of row) sums[id] = (sums[id] ?? 0) + each * weight;
  };
  const evidence = new Map<number, { strength: number; by: Wanted[] }>();
  const suggest = (row: Row, worth: number, by: Wanted[]): void => {
    for (const [topic, strength] of row) {
      const earlier = evidence.get(topic) ?? { strength: 0, by: [] };
      evidence.set(topic, { strength: earlier.strength + strength * worth, by: [...earlier.by, ...by] });
    }
  };

  const terms = tokenize(query);
  const wanted = new Map<string, Wanted>();
  for (const term of new Set(terms)) {
    const [row, known, fragment] = [rowOf(postings, term), rowOf(topics, term), FRAGMENT.test(term)];
    if (fragment && row.length === 0) continue;
    const weight = fragment ? FRAGMENT_WEIGHT : (rowOf(plain, term)[0]?.[1] ?? 1);
    const want = { term, weight, same: new Float32Array(size), near: new Float32Array(size) };
    wanted.set(term, want);
    raise(want.same, row);
    const kin = [...new Map(kinOf(term, postings))].filter(([id]) => !want.same[id]);
    raise(want.near, kin);
    credit(row, weight * worthBy(known.length));
    credit(kin, weight * SAME_START, [...row, ...kin]);
    suggest(known, weight, [want]);
  }
  for (const phrase of new Set(phrasesOf(terms))) {
    const words = phrase.split('_').flatMap((term) => wanted.get(term) ?? []);
    if (words.length < 2) continue;
    credit(rowOf(postings, phrase), SAME_PHRASE * Math.min(...words.map(({ weight }) => weight)));
    suggest(rowOf(topics, phrase), PHRASE_EVIDENCE, words);
  }
  for (const [first, second] of loosePairsOf(terms)) {
    const words = [first, second].flatMap((term) => wanted.get(term) ?? []);
    suggest(rowOf(topics, `${first}_${second}`), LOOSE_PHRASE_EVIDENCE, words);
  }
  for (const [topic, { strength, by }] of evidence) {
    const row = rowOf(postings, topicKey(topic));
    credit(row, SAME_TOPIC * strength ** 0.9);
    for (const { near } of by) raise(near, row);
  }
  return {
    hits: hitsOf(
      sums,
      resemblances(
        catalogue,
        terms.filter((term) => wanted.has(term)),
      ),
      [...wanted.values()],
      limit,
    ),
    topics: new Map([...evidence].map(([topic, { strength }]) => [topicNames[topic] ?? '', strength])),
  };
}

/** One stray word can score as much as several apt ones, so a document also gains by how much of the query it covers. */
function hitsOf(sums: Float64Array, cosines: Float32Array, wanted: Wanted[], limit: number): Hit[] {
  const whole = wanted.reduce((sum, { weight }) => sum + weight, 0);
  const scored: Omit<Hit, 'shared' | 'related'>[] = [];
  sums.forEach((sum, id) => {
    if (sum <= 0) return;
    let covered = 0;
    for (const { weight, same, near } of wanted) {
      covered += weight * Math.min(1, Math.max(same[id] ?? 0, near[id] ?? 0) / ABOUT);
    }
    const [coverage, resemblance] = [covered / whole, Math.min(1, cosines[id] ?? 0)];
    scored.push({ id, score: sum * Math.sqrt(coverage), coverage, resemblance });
  });
  const telling = wanted.toSorted((a, b) => b.weight - a.weight);
  const has = (levels: Float32Array, id: number): boolean => (levels[id] ?? 0) >= ABOUT / 2;
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map((hit) => ({
      ...hit,
      shared: telling.filter(({ same }) => has(same, hit.id)).map(({ term }) => term),
      related: telling.filter(({ same, near }) => !has(same, hit.id) && has(near, hit.id)).map(({ term }) => term),
    }));
}
