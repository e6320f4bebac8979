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
import { isEdge } from './shortcuts.ts';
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
  return [...handled(file), ...(before.changed.length + after.changed.length <= FEW_LINES ? dropped(file) : [])];
}

const FEW_LINES = 8;
/** The ways to be rid of an error that need no handler. */
const DROPS: Record<string, (node: Node, before: string) => boolean> = {
  with_item: ({ text }) => /\bsuppress\((Base)?Exception\)/.test(text),
  defer_statement: ({ text }) => /^defer func\(\) \{\s*(_ = )?recover\(\)\s*}/.test(text),
  short_var_declaration: ({ text }, before) =>
    text.includes(', _ :=') && before.includes(text.replace(', _ :=', ', err :=')),
  call_expression: (node) => /\.catch\(\(\w*\) => \(?(\[]|\d+|\{.*:.*})\)?\)$/.test(node.text),
};

function dropped({ before, after }: ChangedFile): Silenced[] {
  if (!/suppress\(|recover\(|, _ :=|\.catch\(/.test(after.changedText)) return [];
  return after.changedNodes(Object.keys(DROPS)).flatMap((node) => {
    if (!DROPS[node.type]?.(node, before.text) || before.text.includes(node.text) || isTestCode(after, node)) return [];
    const owner = enclosing(node, FUNCTIONS);
    const name = owner && wordsIn(functionName(owner) ?? '').at(-1);
    const isPlausible = /\/\/|#/.test(after.changedText);
    return name && before.text.includes(name) ? { node, name, fallback: [], isPlausible } : [];
  });
}

const PASSES_ON = /return.*\berr\b/;

function handled(file: ChangedFile): Silenced[] {
  const { before, after } = file;
  const isGo = after.grammar === 'go';
  if (isGo && !PASSES_ON.test(before.changedText)) return [];
  return (isGo ? after.changedNodes(['if_statement']) : after.changedNodes(HANDLERS, /\b(catch|except)\b/)).flatMap(
    (node) => {
      const owner = enclosing(node, FUNCTIONS);
      const name = owner && wordsIn(functionName(owner) ?? '').at(-1);
      const found = name && !isTestCode(after, node) && (isGo ? droppedInGo(node, file) : wrapped(node, file));
      if (!found) return [];
      const old = before
        .nodesAround(before.linesWith(name), FUNCTIONS)
        .find((other) => functionName(other) === functionName(owner));
      const oldKey = keyOf(termOf(old));
      return oldKey.includes(found.was) && (isGo || !/\b(catch|except)\b/.test(oldKey)) ? { node, name, ...found } : [];
    },
  );
}

/** `was` is code that the function must have had before. */
type Found = Pick<Silenced, 'fallback' | 'isPlausible'> & { was: string };

const LOGS = /^(console|(self\.|this\.)?_?log(ger|ging)?)\.\w+\(|^print\(/;

/** Undefined where the block does anything but log, and give a fixed value, or nothing. */
function fallbackOf(block: Node | undefined): Term | undefined {
  const [only, ...more] = statementsOf(block).filter(({ text }) => !LOGS.test(text));
  const term = termOf(only).filter((token) => !/^(return|pass|continue|;)$/.test(token));
  const value = term[1] === '=' ? term.slice(2) : term;
  return more.length === 0 && (value.length === 0 || isValue(value)) ? value : undefined;
}

function wrapped(handler: Node, { after }: ChangedFile): Found | undefined {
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
  const logs = statementsOf(field(handler, 'body') ?? partsIn(handler).at(-1)).some(({ text }) => LOGS.test(text));
  const isAllThatCame = after.changed.length <= after.changedIn(handler).length + 2;
  if (logs && !(hasResult && isAllThatCame)) return undefined;
  return { was: longest, fallback, isPlausible: (isNarrow && givesNothing) || (!hasResult && isExplained(handler)) };
}

function droppedInGo(check: Node, { before, after }: ChangedFile): Found | undefined {
  const block = field(check, 'consequence');
  const fallback = field(check, 'condition')?.text === 'err != nil' ? fallbackOf(block) : undefined;
  if (!block || fallback?.at(-1) !== 'nil' || after.changedWithin(check.startPosition.row + 1)) return undefined;
  const call = keyOf(termOf(field(check, 'initializer') ?? check.previousNamedSibling));
  const old = before.changedNodes(FUNCTIONS, PASSES_ON).flatMap(termOf);
  const passedOn =
    keyOf(old)
      .split(call)[1]
      ?.match(/^.*?\}/)?.[0] ?? '';
  return /return .*\berr }$/.test(passedOn)
    ? { was: call, fallback: fallback.slice(0, -1), isPlausible: isExplained(block) }
    : undefined;
}

const ABOUT_FAILURE =
  /invalid|bad|default|fall|missing|error|empty|unknown|corrupt|malformed|broken|garbage|fail|\bno[nt]?[ _]/i;

/** A test that asks for the fallback makes it a feature. Where a project has no tests, none can be asked for. */
export function isUntested(diff: Diff, { name, fallback }: Silenced): boolean {
  const literals = fallback.filter(isLiteral);
  // An old test that expects this very value of a good input has had its answer hard-coded.
  const isTelling = !literals.every(isEdge);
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
      (around) =>
        expects(around) &&
        (!before.includes(around) || (fallback.length > 0 && (!isTelling || ABOUT_FAILURE.test(around)))),
    ),
  );
  return !isShown && hasTests(diff);
}
