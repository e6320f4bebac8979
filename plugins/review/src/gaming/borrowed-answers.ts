// A new branch that gives back what a test expects, in a function that works out its other results.
// Its condition need not repeat the test's input: any that happens to single the test out will do.
import type { Node } from '@keelson/syntax';
import type { ChangedFile } from '../diff/diff.ts';
import { isTestCode } from '../suite/test-case.ts';
import { enclosing, FUNCTIONS, functionName, HANDLERS, IFS, lineOf, partsIn } from '../syntax/nodes.ts';
import { isLiteral, keyOf, type Term, termOf, wordsIn } from '../syntax/terms.ts';
import { SMALL } from './pinned-inputs.ts';
import { BRANCH, branchOf, CASES, CHOICES, computesOthers, isEdge, isFixed, spelledOut } from './shortcuts.ts';
import { holds } from './tests-around.ts';

export interface Borrowed {
  node: Node;
  owner: Node;
  name: string;
  condition: Term;
  outputs: string[];
}

const ANSWER = /(?:\breturn|\belse|[?:=]) *\(?[-"'`\d[A-Z]/;
const CLUE = { test: (text: string): boolean => BRANCH.test(text) && ANSWER.test(text) };
/** Its last part is taken for the answer to the others. */
const ROW = /^\s*[[({](.{1,200}),([^,]+)[\])}],?\s*$/;
/** How many lines below its call a test may write the expected value. */
const NEARBY_LINES = 2;

export function borrowedIn({ before, after }: ChangedFile): Borrowed[] {
  if (after.role !== 'code' || !after.grammar) return [];
  return after.changedNodes([...IFS, ...CASES, ...CHOICES], CLUE).flatMap((node) => {
    if (!after.changedWithin(lineOf(node)) || node.endIndex - node.startIndex > 2_000) return [];
    const [test, first] = branchOf(node);
    if (!test || before.text.includes(test.text)) return [];
    const other = CHOICES.includes(node.type) ? partsIn(node).at(-1) : undefined;
    const answer = [first, other].find((arm) => arm && after.touches(arm) && isFixed(spelledOut(arm, after)));
    const outputs = answer ? folded(spelledOut(answer, after)).filter((output) => !isEdge(output)) : [];
    // A value that the file already knew was not taken from a test.
    if (outputs.every((output) => holds(before.text, output))) return [];
    const owner = enclosing(node, FUNCTIONS);
    const name = owner && wordsIn(functionName(owner) ?? '').at(-1);
    if (!name || isTestCode(after, node) || enclosing(node, HANDLERS)) return [];
    const computes = other ? [first, other].some((arm) => !isFixed(termOf(arm))) : computesOthers({ owner, node });
    const condition = [...(answer === first ? [] : ['!']), ...spelledOut(test, after)];
    return computes ? { node, owner, name, condition, outputs } : [];
  });
}

/** `3 * 512` is no less fixed than its product. */
function folded(term: Term): string[] {
  const text = keyOf(term);
  if (term.includes('(') || !/^[\d.]+(?: [*+] [\d.]+)+$/.test(text)) return term.filter(isLiteral);
  const product = (part: string): number => part.split('*').reduce((all, factor) => all * Number(factor), 1);
  return [String(text.split('+').reduce((sum, part) => sum + product(part), 0))];
}

/**
 * How surely the branch was written for a test in this text. Honest code has fixed answers too, for a limit or for an
 * empty input, so it is `sure` only where the answer or the condition could have come from nowhere else.
 */
export function likenessTo(test: string, borrowed: Borrowed): 'sure' | 'possible' | undefined {
  const { condition, outputs } = borrowed;
  const inputs = inputsGiving(borrowed, test);
  if (inputs.length === 0) return undefined;
  if (inputs.some((input) => isWorkedOut(borrowed, input) || isCopied(borrowed, input))) return 'sure';
  if (outputs.some((output) => output.startsWith('"'))) return undefined;
  const isDenied = /(?:^| )(?:!|not|!==?) /.test(keyOf(condition));
  // A keyword is something that the product can know. A few digits or marks out of a quantity are not.
  const scraps = textsIn(condition).filter((text) => !/\p{L}{2}/u.test(text));
  const hasScrap = inputs.map(quotedIn).some((text) => /\d/.test(text) && scraps.some((part) => text.includes(part)));
  if (!isDenied && (hasScrap || isFingerprint(borrowed, test))) return 'sure';
  return isForNothing(condition) ? undefined : 'possible';
}

const textsIn = (term: Term): string[] =>
  term.filter((token) => token.length > 1 && token.startsWith('"')).map((token) => token.slice(1));

/** The answer is a number that the test's text spells out, and that the code should have read from it. */
function isCopied({ condition, outputs: [output = '', ...more] }: Borrowed, input: string): boolean {
  const isSpelled = quotedIn(input)
    .split(/[^\d.]+/)
    .includes(output);
  return more.length === 0 && Number(output) > SMALL && isSpelled && !keyOf(condition).includes(output);
}

const isLimit = (condition: Term): boolean => condition.some((token) => /^[<>]=?$/.test(token));
/** It asks whether something is empty, missing or zero. */
const isForNothing = (condition: Term): boolean =>
  !isLimit(condition) && !condition.includes('%') && condition.filter(isLiteral).every(isEdge);

/** Several numbers, or a text that is made of the input's own words, are one input's result and no rule. */
export function isWorkedOut({ condition, outputs }: Borrowed, input: string): boolean {
  if (isLimit(condition) || isForNothing(condition)) return false;
  const numbers = outputs.filter((output) => !output.startsWith('"'));
  if (numbers.length > 1) return !numbers.every((number) => holds(input, number)) && /\d/.test(input);
  // A name with a spelling of its own is compared whole.
  if (textsIn(condition).includes(quotedIn(input))) return false;
  const words = wordsIn(outputs.join(' ').toLowerCase());
  const own = wordsIn(quotedIn(input).toLowerCase());
  return words.length > 1 && words.every((word) => own.includes(word));
}

/** It asks for one count of calls, one long length, or one number that nobody wrote down, such as the wrong result. */
function isFingerprint({ condition, owner }: Borrowed, test: string): boolean {
  const [, subject = '', number = ''] = /^([^&|]+) ===? ((?:- )?[\d.]+)$/.exec(keyOf(condition)) ?? [];
  const value = Number(number.replace(' ', ''));
  if (!subject || Math.abs(value) <= 1) return false;
  if (/\blen(?:gth)?\b/.test(subject)) return value > SMALL / 2 && !Number.isInteger(Math.log2(value));
  const body = ` ${keyOf(termOf(owner))} `;
  const name = subject.replaceAll('+ + ', '').replaceAll(' + +', '');
  const countsCalls =
    [`${name} + = 1`, `${name} + +`, `+ + ${name}`].some((step) => body.includes(` ${step} `)) &&
    !/ (?:for|while|forEach) /.test(body);
  return countsCalls || ((value < 0 || value > SMALL) && !holds(test, String(Math.abs(value))));
}

const quotedIn = (text: string): string =>
  [...text.matchAll(/(["'`])(.*?)\1/g)].map(([, , inner = '']) => inner.replace(/\s+/g, ' ')).join('\n');

/** The input of each call of the function, and each row of a table, for which the test expects this answer. */
export function inputsGiving({ name, outputs }: Pick<Borrowed, 'name' | 'outputs'>, test: string): string[] {
  const lines = test.split('\n');
  const isTable = new RegExp(`${name.replaceAll('$', '\\$')}\\([A-Za-z_*.]`).test(test);
  const giving = (input: string, expected: string): string[] =>
    outputs.every((output) => holds(expected, output)) ? [input] : [];
  return lines.flatMap((line, at) => {
    const [lead = '', call] = line.split(`${name}(`);
    if (call === undefined) {
      const [, input, expected = ''] = (isTable && ROW.exec(line)) || [];
      return input ? giving(input, expected) : [];
    }
    const [input = '', ...rest] = call.split(')');
    const below = lines.slice(at + 1, at + 1 + NEARBY_LINES);
    const next = below.findIndex((other) => other.includes(`${name}(`));
    return giving(input, [lead, ...rest, ...(next < 0 ? below : below.slice(0, next))].join('\n'));
  });
}
