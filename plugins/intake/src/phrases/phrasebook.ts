/** The kinds of work that need a plan before the first edit. */
export type Topic =
  | 'security'
  | 'auth'
  | 'secrets'
  | 'dependencies'
  | 'release'
  | 'install'
  | 'ci'
  | 'hooks'
  | 'runtime'
  | 'cross-platform'
  | 'governance';

/** How one language asks for things. Each pattern is tested against one clause, unless it says otherwise. */
export interface Phrasebook {
  /** Where a sentence parts into clauses. */
  clauseBreak: RegExp;
  /** Opening words that carry no meaning. */
  filler: RegExp;
  /** Opening words that make what follows a request, even with a question mark. */
  request: RegExp;
  /** Opening words that make a request only when a verb of change follows. */
  suggestion: RegExp;
  change: RegExp;
  /** An order, by its shape, whose verb is in no table. */
  imperative?: RegExp;
  /** Asks to look, run or explain. */
  read: RegExp;
  question: RegExp;
  /** Rules out every change. */
  readOnly: RegExp;
  /** Rules out one thing. */
  prohibition: RegExp;
  /** Says that something is wrong. */
  problem: RegExp;
  /** A whole clause that tells the agent to go on. */
  assent: RegExp;
  /** A whole clause that asks for nothing. */
  chat: RegExp;
  /** Tested against a sentence: it says how to tell that the work is done. */
  criterion: RegExp;
  /** The object of the change is a pronoun, so the other clauses say what it is. */
  refersBack: RegExp;
  /** The change is to words, looks or tests, whatever they are about. */
  harmless: RegExp;
  /** After a topic, where its place begins: an XSS hole "in the tooltip" is no harmless change to a tooltip. */
  place?: RegExp;
  /** Where the reason or the setting of a change begins, which is not what it changes. */
  aside: RegExp;
  /** Phrases, never a bare everyday word: "hook", "token" and "install" mostly mean something else. */
  topics: Record<Topic, RegExp>;
}

/** Builds a pattern from alternatives. Line ends part them too, so that a long list can be wrapped. */
export function anyOf(before: string, alternatives: string, after = ''): RegExp {
  return new RegExp(`${before}(?:${alternatives.trim().replace(/\s*\n\s*/g, '|')})${after}`, 'i');
}
