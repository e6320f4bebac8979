// Finds strings and comments without a parse. What stands in them may look like code, and is none.
import type { Grammar } from '@keelson/syntax';

const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/;
const TRIPLE = /"""(?:[^"\\]|\\[\s\S]|"(?!""))*"""|'''(?:[^'\\]|\\[\s\S]|'(?!''))*'''/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const PATTERN = /\/(?<=(?:[(,=:[!&|?>]|return|^)\s*\/)(?![*/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
/** A template within a template leaves the quotes even, so each stretch between two can be taken by itself. */
const TEMPLATE = /`(?:[^`\\]|\\[\s\S])*`/;
const RUST_STRING = /r(?<marks>#*)"[\s\S]*?"\k<marks>|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;

/** The group `open` is set where one that can span lines is never closed. */
const anyOf = (long: RegExp[], opener: RegExp, short: RegExp[] = []): RegExp =>
  new RegExp(
    [...long.map(({ source }) => source), `(?<open>${opener.source})`, ...short.map(({ source }) => source)].join('|'),
    'g',
  );

const SCRIPT = anyOf([COMMENT, TEMPLATE], /`|\/\*/, [PATTERN, QUOTED]);

const LITERALS: Record<Grammar, RegExp> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  python: anyOf([TRIPLE], /"""|'''/, [/#.*/, QUOTED]),
  go: anyOf([COMMENT, /`[^`]*`/], /`|\/\*/, [QUOTED]),
  java: anyOf([COMMENT, TRIPLE], /"""|\/\*/, [QUOTED]),
  // Rust's comments nest.
  rust: anyOf([/\/\/.*|\/\*(?:(?!\/\*)[\s\S])*?\*\//, RUST_STRING], /"|\/\*/),
};

export const withoutLiterals = (text: string, grammar: Grammar): string => text.replace(LITERALS[grammar], '');

/** The start and end of each that spans lines. Undefined where one is left open, so that nothing in the text is sure. */
export function longLiterals(text: string, grammar: Grammar): [start: number, end: number][] | undefined {
  const pattern = LITERALS[grammar];
  const found: [number, number][] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match.groups?.open) return undefined;
    if (match[0].includes('\n')) found.push([match.index, pattern.lastIndex]);
  }
  return found;
}
