// Reads the common part of tree-sitter's query language. Tree-sitter's own compiler analyses every pattern against
// the grammar, which takes seven times as long as starting Node: too long for a command that reads one file.
import type { Language } from 'web-tree-sitter';

export const ANY_NAMED = -1;

export interface Step {
  /** A node type's id, or `ANY_NAMED`. Unused when there are `choices`. */
  type: number;
  /** The id of the field that the node must fill, or 0. */
  field: number;
  choices?: Step[];
  children: Step[];
  /** Fields that the node must not have. */
  without: number[];
  captures: string[];
  /** Whether it, or a step within it, captures. If not, one way to match is as good as all. */
  capturing: boolean;
  optional: boolean;
  /** No named node stands between it and the step before. */
  anchored: boolean;
}

export interface Pattern {
  root: Step;
  tests: { capture: string; accepts(text: string): boolean }[];
}

export interface Patterns {
  byType: Map<number, Pattern[]>;
  /** The types of the unnamed nodes that some step asks for. */
  tokens: Set<number>;
}

const TOKEN = /;.*|"(?:[^"\\]|\\.)*"|[@#!]?[\w-][\w.-]*(?::|(?<=#[\w-]+)\?)?|\S/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };

class Unsupported extends Error {}

function known<Value>(value: Value | null | undefined | false): Value {
  if (!value) throw new Unsupported();
  return value;
}

const unquoted = (token: string): string =>
  known(token.startsWith('"') && token)
    .slice(1, -1)
    .replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);

function testOf([name = '', capture = '', ...rest]: string[]): Pattern['tests'][number] {
  const [, negated, kind] = known(/^#(not-)?(eq|match|any-of)\?$/.exec(name));
  const values = rest.map(unquoted);
  const pattern = kind === 'match' ? new RegExp(values[0] ?? '') : undefined;
  return { capture: capture.slice(1), accepts: (text) => (pattern?.test(text) ?? values.includes(text)) === !negated };
}

/** Undefined for a query that is wrong, or uses more: repetition, groups, supertypes, a last anchor or a bare `_`. */
export function readPatterns(language: Language, source: string): Patterns | undefined {
  const words = (source.match(TOKEN) ?? []).filter((word) => !word.startsWith(';')).reverse();
  const patterns: Patterns = { byType: new Map(), tokens: new Set() };
  let tests: Pattern['tests'] = [];
  const take = (word: string): boolean => words.at(-1) === word && words.pop() === word;
  const fieldId = (name: string): number => known(language.fieldIdForName(name));
  const typeIds = new Map<string, number>();

  function namedType(name: string): number {
    if (name === '_') return ANY_NAMED;
    const id = typeIds.get(name) ?? known(language.idForNodeType(name, true));
    typeIds.set(name, id);
    return known(language.nodeTypeIsVisible(id) && id);
  }

  function readChildren(parent: Step): void {
    while (!take(')')) {
      if (words.at(-1)?.startsWith('!')) parent.without.push(fieldId(known(words.pop()).slice(1)));
      else if (words.at(-2)?.startsWith('#') && take('(')) {
        tests.push(testOf(words.splice(words.lastIndexOf(')')).reverse().slice(0, -1)));
      } else parent.children.push(readStep());
    }
  }

  function readStep(): Step {
    const anchored = take('.');
    const field = words.at(-1)?.endsWith(':') ? fieldId(known(words.pop()).slice(0, -1)) : 0;
    const empty = { children: [], without: [], captures: [], capturing: false, optional: false };
    const step: Step = { type: 0, field, anchored, choices: undefined, ...empty };
    if (take('[')) {
      step.choices = [];
      while (!take(']')) step.choices.push(readStep());
    } else if (take('(')) {
      step.type = namedType(known(words.pop()));
      readChildren(step);
    } else {
      step.type = known(language.idForNodeType(unquoted(known(words.pop())), false));
      patterns.tokens.add(step.type);
    }
    step.optional = take('?');
    while (words.at(-1)?.startsWith('@')) step.captures.push(known(words.pop()).slice(1));
    step.capturing = step.captures.length > 0 || (step.choices ?? step.children).some(({ capturing }) => capturing);
    return step;
  }

  const typesOf = ({ type, choices }: Step): number[] => choices?.flatMap(typesOf) ?? [known(type > 0 && type)];
  try {
    while (words.length > 0) {
      tests = [];
      const pattern = { root: readStep(), tests };
      for (const type of new Set(typesOf(pattern.root))) {
        patterns.byType.set(type, [...(patterns.byType.get(type) ?? []), pattern]);
      }
    }
    return patterns;
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}
