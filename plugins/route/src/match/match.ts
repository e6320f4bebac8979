// How well each provider fits a task.
import { type Catalogue, type Hit, lookUp, tokenize } from '@keelson/search';
import { isCalled, keyOf, type Provider } from '../owners/providers.ts';
import { DESK_TOPICS } from '../words/general-topics.ts';
import { SOFTWARE_TOPICS } from '../words/software-topics.ts';
import { inSearchWords } from '../words/spelling.ts';
import { isTechnology, stackOfFiles } from './stack.ts';

const LONGEST_TASK = 2_000;
const SHORTLIST = 60;
/** The built-in owners describe whole classes of work, so a match with them says less than one with a specialist. */
const BUILT_IN = 0.7;
const STACK = { ours: 1.15, unknown: 0.8, foreign: 0.55 };
/** Evidence of about one word that belongs to a topic alone. */
const CLEAR_TOPIC = 0.6;
const TWIN_CHARS = 100;
/** The relevance at which a match that covers the whole task is as likely right as wrong. */
const EVEN_ODDS = 0.42;
const RESEMBLES = 0.5;
export const FITS = 0.5;

export interface Match extends Omit<Hit, 'id' | 'score'> {
  provider: Provider;
  /** The hit's score, weighed by the stack. It orders the matches. */
  relevance: number;
  /** From 0 to 1: how sure it is that the provider does such work. Under 0.5 it does not fit. */
  fit: number;
  /** The task calls it by its name. */
  named?: boolean;
  /** It is a specialist in a language or framework that the work has nothing of. */
  isForeign?: boolean;
}

export interface Matches {
  /** Best first, with one of each set of twins. */
  matches: Match[];
  /** The task's field, when that is not software. */
  foreignSubject?: string;
  /** Several words say so, and few say otherwise. One word may be a metaphor: data is plumbed in, too. */
  plainlyForeign: boolean;
  /** Its words speak more of software than of anything else. */
  isSoftware: boolean;
}

export interface Sought {
  text: string;
  /** The files that it changes, where they are known. They say more about its stack than the project does. */
  files?: string[];
  /** The owner that the agent or the plan has named. */
  wanted?: string;
}

export interface Collection {
  providers: Provider[];
  catalogue: Catalogue;
  /** The project's technologies, by the words of `stack.ts`. */
  stack: string[];
  host?: string;
}

/** The software topics come first in the catalogue. */
const SOFTWARE_COUNT = SOFTWARE_TOPICS.trim().split('\n').length;
const isSoftware = (topic: number): boolean => topic >= 0 && topic < SOFTWARE_COUNT;

const searchable = (task: string): string => inSearchWords(task.slice(0, LONGEST_TASK));

/**
 * A long task scores with many a definition, and a short one is covered by any that has its word: it takes both.
 * A definition must also resemble the task. Booking a flight is the stock example of a saga, and no work for its specialist.
 */
function fitOf(
  relevance: number,
  { coverage, resemblance }: Pick<Hit, 'coverage' | 'resemblance'>,
  outsider: boolean,
): number {
  const alike = outsider
    ? Math.min(1, resemblance / RESEMBLES) ** 6
    : Math.min(1, (resemblance + 0.1) / RESEMBLES) ** 1.5;
  const odds = (relevance / EVEN_ODDS) ** 2 * coverage * alike;
  return odds / (1 + odds);
}

/** `/name`, `@name`, `a-dashed-name` and `the name agent`. */
const CALLED =
  /(?<=(?:^|\s)[@/$])[\w-]+(?![\w/.])|(?<![\w/.-])\w+(?:-\w+)+(?![\w/-]|\.\w)|\b\w+(?= (?:sub)?(?:agent|skill)\b)/g;
const NO_HIT = { score: 0, coverage: 0, resemblance: 0, shared: [], related: [] };

export function matchAll(
  { text: task, files = [], wanted }: Sought,
  { providers, catalogue, stack: ofProject, host }: Collection,
): Matches {
  const text = searchable(task);
  const { hits, topics } = lookUp(catalogue, text, SHORTLIST);
  const foreignSubject = subjectOf(topics, catalogue.topicNames);
  // A Dockerfile in a JavaScript project is no JavaScript.
  const ofFiles = stackOfFiles(files);
  const stack = files.length > 0 && ofFiles.length === 0 ? [] : [...ofFiles, ...ofProject];
  const isKnown = stack.length + files.length > 0;
  // "Ownership" and "borrow" hint at Rust, which counts only while nothing better is known.
  const hinted = [...topics].flatMap(([name, strength]) =>
    !isKnown || (files.length === 0 && strength >= CLEAR_TOPIC) ? name : [],
  );
  const inPlay = new Set([...(text.toLowerCase().match(/\w+/g) ?? []), ...hinted, ...stack]);
  const called = new Set(task.slice(0, LONGEST_TASK).match(CALLED));

  const stackWeight = ({ name }: Provider): number => {
    const bound = inSearchWords(name)
      .toLowerCase()
      .split(/[^a-z]+/)
      .filter(isTechnology);
    if (bound.length === 0) return 1;
    return bound.every((word) => inPlay.has(word)) ? STACK.ours : isKnown ? STACK.foreign : STACK.unknown;
  };
  const hitOf = new Map(hits.map((hit) => [hit.id, hit]));
  const matches = providers.flatMap((provider, id): Match[] => {
    const named =
      wanted === undefined ? called.has(provider.name) && provider.kind !== 'script' : isCalled(provider, wanted);
    const builtIn = provider.scope === 'builtin';
    const hit = hitOf.get(id);
    if (!hit && !named && !builtIn) return [];
    const { score, coverage, resemblance, shared, related } = hit ?? NO_HIT;
    const match = { provider, coverage, resemblance, shared, related, named };
    if (named) return [{ ...match, relevance: 1 + 2 * (hits[0]?.score ?? 0) + score, fit: 1 }];
    const weight = builtIn ? BUILT_IN : stackWeight(provider);
    const relevance = score * weight;
    const fit = fitOf(
      builtIn ? score : relevance,
      match,
      foreignSubject !== undefined && isSoftware(catalogue.mainTopics[id] ?? -1),
    );
    return [{ ...match, relevance, fit, isForeign: weight === STACK.foreign }];
  });
  const { inside, outside } = leaningOf(topics, catalogue.topicNames);
  return {
    matches: withoutTwins(matches, host),
    foreignSubject,
    plainlyForeign: outside >= Math.max(2.5 * CLEAR_TOPIC, 1.5 * inside),
    isSoftware: foreignSubject === undefined && inside >= outside,
  };
}

/** Collections ship one definition under several names, and people copy one into several hosts. */
function withoutTwins(matches: Match[], host: string | undefined): Match[] {
  const standing = ({ provider }: Match): number =>
    provider.scope === 'builtin' ? 0 : [host, 'any'].includes(provider.host) || !host ? 2 : 1;
  const seen = new Set<string>();
  return matches
    .sort((a, b) => standing(b) - standing(a) || b.relevance - a.relevance)
    .filter(({ provider }) => {
      const { kind, description = '' } = provider;
      const keys = [keyOf(provider), ...(description.length >= TWIN_CHARS ? [`${kind}:${description}`] : [])];
      const isNew = !keys.some((key) => seen.has(key));
      for (const key of keys) seen.add(key);
      return isNew;
    })
    .sort((a, b) => b.relevance - a.relevance);
}

/** The task's strongest topic, when that lies outside software and outweighs all the clear ones inside. */
function subjectOf(topics: Map<string, number>, names: string[]): string | undefined {
  const clear = [...topics].filter(([, strength]) => strength >= CLEAR_TOPIC).sort((a, b) => b[1] - a[1]);
  const inside = clear.reduce((sum, [name, strength]) => sum + (isSoftware(names.indexOf(name)) ? strength : 0), 0);
  const [name, strength = 0] = clear[0] ?? [];
  return strength > inside ? name?.replaceAll('_', ' ') : undefined;
}

function leaningOf(topics: Map<string, number>, names: string[]): { inside: number; outside: number } {
  let [inside, outside] = [0, 0];
  for (const [name, strength] of topics) {
    if (isSoftware(names.indexOf(name))) inside += strength;
    else if (!DESK_TOPICS.includes(name)) outside += strength;
  }
  return { inside, outside };
}

/** The task's own words for some of its terms, which are stems and read badly. */
export function wordsFor(terms: string[], task: string): string[] {
  const words = searchable(task).match(/\w+/g) ?? [];
  return [...new Set(terms.map((term) => words.find((word) => tokenize(word).includes(term)) ?? term))];
}
