import type { REGULATED_TOPICS } from '@keelson/contracts/intake';
import { Pattern } from './pattern.ts';

type Matcher = Pick<Pattern, 'test' | 'exec'>;

export type Language = 'en' | 'zh' | 'ja' | 'ko';

/** The kinds of work that need a plan before the first edit. */
export type Topic = (typeof REGULATED_TOPICS)[number];
export type Topics = Partial<Record<Topic, Matcher>>;

/** Two everyday cues that name a topic only together, in any order and in any clauses of a short request. */
export type Pair = [Topic, Matcher, Matcher];

/** Pairs of whole classes of words. They are so broad that a word for looks or for a plain fault overrules them. */
export interface Leanings {
  unless: Matcher;
  pairs: Pair[];
}

/** What a clause does. `read-only` rules out every change, and a `prohibition` one thing. */
export type Act = 'change' | 'read' | 'read-only' | 'prohibition' | 'assent' | 'chat' | 'statement';

export interface Clause {
  act: Act;
  /** In lower case, without its opening courtesies. */
  text: string;
}

/** Each is tested against the whole of the user's own words. */
export type Signals = Record<
  | 'promptWork'
  | 'agentWork'
  | 'review'
  | 'research'
  | 'strategy'
  | 'cleanup'
  | 'decision'
  | 'meta'
  | 'technical'
  | 'parallel'
  | 'repeated'
  | 'feedback'
  /** A wish with no measure, such as "make the app better". */
  | 'wishful'
  /** Stored data is to go, and the words do not say which. */
  | 'irreversible',
  Matcher
>;

/** How one language asks for things. Patterns see text in lower case and NFKC, with `¤` before a package's name. */
export interface Phrasebook {
  /** Evens out spelling. */
  respell?(sentence: string): string;
  clausesOf(sentence: string): Clause[];
  /** Says that something is wrong, or how it ought to be. */
  problem: Matcher;
  /** Tested against a sentence: it says how to tell that the work is done. */
  criterion: Matcher;
  /** The object of the change is a pronoun, so the other clauses say what it is. */
  refersBack: Matcher;
  /** Everyday uses of a topic's words. They are blanked before the topics are tried. */
  decoys: Pattern;
  /** Before or after a topic, these say that the change is to words, looks or tests. */
  harmlessBefore: Matcher;
  harmlessAfter: Matcher;
  /** Where the reason or the setting of a change begins, which is not what it changes. */
  aside?: RegExp;
  topics: Topics;
  pairs: Pair[];
  leanings: Leanings;
  signals: Signals;
}

/** Alternatives for use inside a pattern. Line ends part them too, so that a long list can be wrapped. */
export const group = (strings: TemplateStringsArray, ...parts: string[]): string =>
  `(?:${String.raw(strings, ...parts)
    .trim()
    .replace(/\n\s*/g, '|')})`;

// No pattern ignores case: that flag makes a large one several times slower to compile, and every prompt pays for it.
export const anyOf = (strings: TemplateStringsArray, ...parts: string[]): Pattern =>
  new Pattern(group(strings, ...parts));

/** The same, as whole words. */
export const phrases = (strings: TemplateStringsArray, ...parts: string[]): Pattern =>
  new Pattern(`(?<!\\w)${group(strings, ...parts)}(?!\\w)`);

export const wordSet = (words: string): Set<string> => new Set(words.match(/\S+/g));

/** For a language whose clauses show their act by their own words. The first row that matches decides. */
export const byRules =
  (clauseBreak: RegExp, filler: RegExp, rules: [Act, Matcher][]) =>
  (sentence: string): Clause[] =>
    sentence.split(clauseBreak).flatMap((part) => {
      const text = part.trim().replace(filler, '');
      return text ? { act: rules.find(([, pattern]) => pattern.test(text))?.[0] ?? 'statement', text } : [];
    });
