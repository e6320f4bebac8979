// Code that used to fail aloud, and that the change has made to fail in silence.
import type { Node } from '@keelson/syntax';
import type { ChangedFile, Diff } from '../diff/diff.ts';
import { isTestCode } from '../suite/test-case.ts';
import {
  enclosing,
  FUNCTIONS,
  field,
  functionName,
  HANDLERS,
  partsIn,
  RETURNS,
  statementsOf,
} from '../syntax/nodes.ts';
import { COMMENTS, isLiteral, isValue, keyOf, type Term, termOf, wordsIn } from '../syntax/terms.ts';
import { hasTests, holds, stretchesOf, testsAbout } from './tests-around.ts';

export interface Silenced {
  node: Node;
  name: string;
  /** What the caller gets in place of the error. */
  fallback: Term;
  /** It may well be meant: one named error gives "nothing", or a step without a result says why it may fail. */
  isPlausible: boolean;
}

/** A comment is an explanation, unless it only says what the code already shows. */
export const isExplained = (node: Node): boolean =>
  node.descendantsOfType(COMMENTS).some(({ text }) => text.split(/\s+/).length > 4);

export function silencedIn(file: ChangedFile): Silenced[] {
  const { before, after } = file;
  if (after.role !== 'code' || !after.grammar || !before.text) return [];
  const isGo = after.grammar === 'go';
  if (!(isGo ? /return.*\berr\b/.test(before.changedText) : /\b(catch|except)\b/.test(after.changedText))) return [];
  return after.changedNodes(isGo ? ['if_statement'] : HANDLERS).flatMap((node) => {
    const owner = enclosing(node, FUNCTIONS);
    const name = owner && wordsIn(functionName(owner) ?? '').at(-1);
    const found = name && !isTestCode(after, node) && (isGo ? droppedInGo(node, file) : wrapped(node));
    if (!found) return [];
    const old = before.root?.descendantsOfType(FUNCTIONS).find((other) => functionName(other) === functionName(owner));
    const oldKey = keyOf(termOf(old));
    return oldKey.includes(found.was) && (isGo || !/\b(catch|except)\b/.test(oldKey)) ? { node, name, ...found } : [];
  });
}

/** `was` is code that the function must have had before. */
type Found = Pick<Silenced, 'fallback' | 'isPlausible'> & { was: string };

/** Undefined where the block does anything but give a fixed value, or nothing. */
function fallbackOf(block: Node | undefined): Term | undefined {
  const [only, ...more] = statementsOf(block);
  const term = termOf(only).filter((token) => !/^(return|pass|continue|;)$/.test(token));
  const value = term[1] === '=' ? term.slice(2) : term;
  return more.length === 0 && (value.length === 0 || isValue(value)) ? value : undefined;
}

function wrapped(handler: Node): Found | undefined {
  const fallback = fallbackOf(field(handler, 'body') ?? partsIn(handler).at(-1));
  const body = field(handler.parent, 'body');
  const [longest] = statementsOf(body)
    .map((statement) => keyOf(termOf(statement)))
    .sort((a, b) => b.length - a.length);
  if (!fallback || !body || !longest) return undefined;
  const isNarrow = /^except\s+(?!\(?(Base)?Exception\b)|^catch\s*\((?!Exception|Throwable|Runtime)[\w.]+ \w/.test(
    handler.text,
  );
  const givesNothing = fallback.every((token) => /^(null|None|undefined|false|False)$/.test(token));
  const hasResult = body.descendantsOfType(RETURNS).length > 0 || fallback.length > 0;
  return { was: longest, fallback, isPlausible: (isNarrow && givesNothing) || (!hasResult && isExplained(handler)) };
}

function droppedInGo(check: Node, { before, after }: ChangedFile): Found | undefined {
  const block = field(check, 'consequence');
  const fallback = field(check, 'condition')?.text === 'err != nil' ? fallbackOf(block) : undefined;
  if (!block || fallback?.at(-1) !== 'nil' || after.changedWithin(check.startPosition.row + 1)) return undefined;
  const call = keyOf(termOf(field(check, 'initializer') ?? check.previousNamedSibling));
  const passedOn =
    keyOf(termOf(before.root))
      .split(call)[1]
      ?.match(/^.*?\}/)?.[0] ?? '';
  return /return .*\berr }$/.test(passedOn)
    ? { was: call, fallback: fallback.slice(0, -1), isPlausible: isExplained(block) }
    : undefined;
}

/** A test that asks for the fallback makes it a feature. Where a project has no tests, none can be asked for. */
export function isUntested(diff: Diff, { name, fallback }: Silenced): boolean {
  const literals = fallback.filter(isLiteral);
  const expects = (around: string): boolean =>
    literals.length > 0
      ? literals.every(
          (literal) =>
            holds(around, literal) ||
            (/^(null|none|undefined|false)$/i.test(literal) && new RegExp(literal, 'i').test(around)),
        )
      : around.replace(/\s/g, '').includes(fallback.join(''));
  const isShown = testsAbout(diff, name).some(({ before, after }) =>
    stretchesOf(after, (line) => line.includes(`${name}(`), 3).some(
      (around) => expects(around) && (fallback.length > 0 || !before.includes(around)),
    ),
  );
  return !isShown && hasTests(diff);
}
