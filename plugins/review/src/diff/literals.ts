// Finds strings and comments without a parse. What stands in them may look like code, and is none.
import type { Grammar } from '@keelson/syntax';

const QUOTED = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/;
const TRIPLE = /"""(?:[^"\\]|\\[\s\S]|"(?!""))*"""|'''(?:[^'\\]|\\[\s\S]|'(?!''))*'''/;
const NOT_TRIPLE = new RegExp(`(?!"""|''')(?:${QUOTED.source})`);
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const PATTERN = /\/(?<=(?:[(,=:[!&|?>]|return|^)\s*\/)(?![*/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
/** A template within a template leaves the quotes even, so each stretch between two can be taken by itself. */
const TEMPLATE = /`(?:[^`\\]|\\[\s\S])*`/;
const RUST_STRING = /r(?<marks>#*)"[\s\S]*?"\k<marks>|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/;

interface Forms {
  /** Any string or comment. */
  literal: RegExp;
  /** One that is to span lines, and is never closed. */
  unclosed: RegExp;
  /** Passes over code, and over the strings and comments that plainly end on their line. */
  plain: RegExp;
}

const anyOf = (forms: RegExp[]): string => forms.map(({ source }) => source).join('|');

const formsOf = (literals: RegExp[], unclosed: RegExp, plain: RegExp[]): Forms => ({
  literal: new RegExp(anyOf(literals), 'g'),
  unclosed,
  // In steps, since the matcher keeps a record of each repetition.
  plain: new RegExp(`(?:${anyOf(plain)}){0,200}`, 'y'),
});

const SHORT_STRING = /(?!"""|''')(?:"[^"\\\n]*"|'[^'\\\n]*')/;
const CODE = /[^"'`/]+|\/\/.*/;
const SCRIPT = formsOf([COMMENT, TEMPLATE, PATTERN, QUOTED], /^(`|\/\*)/, [CODE, SHORT_STRING]);

const FORMS: Record<Grammar, Forms> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  python: formsOf([/#.*/, TRIPLE, NOT_TRIPLE], /^("""|''')/, [/[^"'#]+|#.*/, SHORT_STRING]),
  go: formsOf([COMMENT, /`[^`]*`/, QUOTED], /^(`|\/\*)/, [CODE, SHORT_STRING]),
  java: formsOf([COMMENT, TRIPLE, NOT_TRIPLE], /^("""|\/\*)/, [CODE, SHORT_STRING]),
  // Rust's comments nest.
  rust: formsOf([/\/\/.*|\/\*(?:(?!\/\*)[\s\S])*?\*\//, RUST_STRING], /^("|\/\*)/, [
    /[^"'/r]+|r(?![#"])|\/\/.*|"[^"\\\n]*"/,
  ]),
};

export const withoutLiterals = (text: string, grammar: Grammar): string => text.replace(FORMS[grammar].literal, '');

/** The start and end of each that spans lines. Undefined where one is left open, so that nothing in the text is sure. */
export function longLiterals(text: string, grammar: Grammar): [start: number, end: number][] | undefined {
  const { plain, literal, unclosed } = FORMS[grammar];
  const here = new RegExp(literal, 'y');
  const found: [number, number][] = [];
  for (let at = 0; at < text.length; ) {
    plain.lastIndex = at;
    plain.test(text);
    const start = plain.lastIndex;
    here.lastIndex = start;
    const isLiteral = here.test(text);
    if (!isLiteral && unclosed.test(text.slice(start, start + 3))) return undefined;
    at = isLiteral ? here.lastIndex : start + 1;
    if (isLiteral && text.slice(start, at).includes('\n')) found.push([start, at]);
  }
  return found;
}
