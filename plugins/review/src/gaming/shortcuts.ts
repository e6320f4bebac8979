// New code that gives a fixed answer: to a fixed input, from a table, or to any input at all.
import type { Node } from '@keelson/syntax';
import type { ChangedFile } from '../diff/diff.ts';
import type { Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { isTestCode } from '../suite/test-case.ts';
import {
  BINDINGS,
  boundValue,
  enclosing,
  FUNCTIONS,
  field,
  functionName,
  IFS,
  lineOf,
  partsIn,
  RETURNS,
  statementsOf,
  targetOf,
  within,
} from '../syntax/nodes.ts';
import { isLiteral, isName, keyOf, type Term, termOf, wordsIn } from '../syntax/terms.ts';

export interface Answer {
  inputs: string[];
  outputs: string[];
}

export interface Shortcut {
  node: Node;
  /** The function that takes it. */
  owner: Node;
  name: string;
  /** One for a branch, and one for each entry of a table. */
  answers: Answer[];
  /** The names that decide whether it is taken. */
  subjects: string[];
}

export const CASES = [
  ...['switch_case', 'expression_case', 'match_arm', 'case_clause'],
  ...['switch_rule', 'switch_block_statement_group'],
];
export const CHOICES = ['ternary_expression', 'conditional_expression'];
const TABLES = ['object', 'dictionary', 'composite_literal', 'new_expression', 'array', 'list'];
const COMPARES = /^(===?|equals|DeepEqual|Equal|in|includes|contains|Contains|[sS]tarts[wW]ith|HasPrefix|is)$/;
/** A longer table is data of the product's own. */
const MAX_ENTRIES = 12;

/** Any function may treat these apart, and any test may try them. */
export const isEdge = (literal: string): boolean => /^(0|1|"|true|false|null|nil|none|undefined)$/i.test(literal);

const WRAPPERS =
  /^(Ok|Some|vec|new|of|asList|from|into|to_string|to_owned|string|int|int64|float64|byte|resolve|\p{Lu}\p{Ll}\w*)$/u;
export const isFixed = (term: Term): boolean =>
  term.some(isLiteral) &&
  term.every((token, at) => !isName(token) || WRAPPERS.test(token) || term[at + 1] === ':') &&
  !/\$?\{\w/.test(keyOf(term.filter(isLiteral)));

const COMPARISON = /==|equal|\b(case|in|is)\b|=>|includes|contains|startswith|hasprefix/i;
export const BRANCH = /\b(if|elif|case)\b|\?|[=-]>/;
const BRANCH_CLUE = { test: (text: string): boolean => COMPARISON.test(text) && BRANCH.test(text) };
const TABLE_CLUE = /["'`\d)\]]\s*:\s*[-"'`\d[{(]|\w: [-"'`\d[]|new Map\(|= \[[[(]/;
const CONSTANT_CLUE = /(\breturn|=>) *\(?([-"'`\d[{]|vec!)/;

export function shortcutsIn({ before, after }: ChangedFile): Shortcut[] {
  if (after.role !== 'code' || !after.grammar) return [];
  const found = [...branches(after, before), ...tables(after, before), ...constants(after)];
  return found.flatMap((shortcut) => {
    const name = functionName(shortcut.owner);
    return name && !isTestCode(after, shortcut.node) ? { ...shortcut, name: wordsIn(name).at(-1) ?? name } : [];
  });
}

type Unnamed = Omit<Shortcut, 'name'>;

/** A value is no less fixed for having been given a name in the same change. */
function newConstant(name: string, source: Source): Term | undefined {
  const lines = assigningLines(source).get(name) ?? [];
  const [only, another] = source
    .nodesAround(lines, BINDINGS)
    .filter((node) => node.endIndex - node.startIndex < 300 && source.touches(node) && targetOf(node)?.text === name);
  const value = only && !another && /["'`\d]/.test(only.text) ? termOf(boundValue(only)) : [];
  return isFixed(value) && !value.every(isEdge) ? value : undefined;
}

/** The changed lines, by each word that stands before an `=` in them. */
const assigningLines = once((source: Source): Map<string, number[]> => {
  const lines = new Map<string, number[]>();
  for (const line of source.changed) {
    const targets = /^.*[^=!<>]=(?!=)/.exec(source.line(line).slice(0, 300))?.[0] ?? '';
    for (const word of wordsIn(targets)) if (!lines.get(word)?.push(line)) lines.set(word, [line]);
  }
  return lines;
});

export const spelledOut = (node: Node, source: Source): Term =>
  termOf(node).flatMap(
    (token, at, all) => (all[at - 1] !== '.' && isName(token) && newConstant(token, source)) || token,
  );

function branches(source: Source, before: Source): Unnamed[] {
  return source.changedNodes([...IFS, ...CASES, ...CHOICES], BRANCH_CLUE).flatMap((node) => {
    if (!source.changedWithin(lineOf(node)) || node.endIndex - node.startIndex > 2_000) return [];
    const [condition, answer] = branchOf(node);
    if (!condition || !answer || !/["'`\dA-Z]/.test(condition.text) || before.text.includes(condition.text)) return [];
    const [asked, given] = [spelledOut(condition, source), spelledOut(answer, source)];
    const isCase = CASES.includes(node.type);
    if (!(isCase || asked.some((token) => COMPARES.test(token))) || asked.includes('typeof')) return [];
    // An index says where to look, and is no part of the input.
    const inputs = asked.filter(
      (token, at) =>
        isLiteral(token) && !(asked[at - 1] === '[' && isName(asked[at - 2] ?? '') && asked[at + 1] === ']'),
    );
    const owner = enclosing(node, FUNCTIONS);
    if (!owner || inputs.every(isEdge) || !isFixed(given)) return [];
    const cases = isCase ? partsIn(node.parent).filter((other) => CASES.includes(other.type)) : [];
    if (cases.length > MAX_ENTRIES) return [];
    const switched = field(node.parent, 'value') ?? field(node.parent?.parent, 'value', 'subject', 'condition');
    const subjects = (isCase ? termOf(switched) : asked).filter(isName);
    const lengths = inputs.filter((input) =>
      new RegExp(`\\blen(gth)?\\b[^&|]* ==+ ${Number(input)}\\b`).test(keyOf(asked)),
    );
    const shown = inputs.length > lengths.length ? inputs.filter((input) => !lengths.includes(input)) : inputs;
    const answers = [{ inputs: shown.flatMap(partsOfKey), outputs: given.filter(isLiteral) }];
    return { node, owner, subjects, answers };
  });
}

export function branchOf(node: Node): [condition?: Node, answer?: Node] {
  const parts = partsIn(node);
  if (node.type === 'conditional_expression') return [parts[1], parts[0]];
  const condition = field(node, 'condition') ?? parts[0];
  const [first] = statementsOf(field(node, 'consequence') ?? parts[1]);
  const inner = first?.type === 'expression_statement' ? partsIn(first)[0] : first;
  if (inner && RETURNS.includes(inner.type)) return [condition, partsIn(inner)[0]];
  if (inner && BINDINGS.includes(inner.type)) return [condition, boundValue(inner)];
  return /expression$|arm$|rule$/.test(node.type) ? [condition, inner] : [];
}

/** A key such as "100,3" joins several inputs. */
const partsOfKey = (literal: string): string[] =>
  /^"[[(]?-?[\d.]+(?: ?[,:/|_x ] ?-?[\d.]+)+[\])]?$/.test(literal) ? (literal.match(/[\d.]+/g) ?? []) : [literal];

function tables(source: Source, before: Source): Unnamed[] {
  return source.changedNodes(TABLES, TABLE_CLUE).flatMap((node) => {
    if (node.endIndex - node.startIndex > 2_000 || !source.changedWithin(lineOf(node))) return [];
    const holder = node.parent?.type === 'expression_list' ? node.parent.parent : node.parent;
    const name = holder && BINDINGS.includes(holder.type) ? wordsIn(targetOf(holder)?.text ?? '')[0] : undefined;
    if (name ? wordsIn(before.text).includes(name) : !/^\)?(\[|\.get\()/.test(source.text.substr(node.endIndex, 6)))
      return [];
    const isRows = node.type === 'array' || node.type === 'list';
    const answers = isRows ? (name ? rowsOf(node) : []) : entriesOf(node);
    if (answers.length === 0) return [];
    const use =
      name &&
      new RegExp(
        `\\b${name.replaceAll('$', '\\$')}${isRows ? '(?:\\.find\\(|[:)]\\s+(?:\\{\\s+)?if )([^\\n]*==[^\\n]*)' : '(?:\\[|\\.get\\()([^\\n]*)'}`,
      );
    const owner = use
      ? source.changedNodes(FUNCTIONS).findLast((candidate) => use.test(candidate.text))
      : enclosing(node, FUNCTIONS);
    const key = use ? use.exec(owner?.text ?? '')?.[1] : source.text.substr(node.endIndex, 40);
    return owner ? { node, owner, answers, subjects: wordsIn(key ?? '') } : [];
  });
}

/** In a row, the last part is taken for the answer to the others. */
function rowsOf(table: Node): Answer[] {
  const rows = table.namedChildCount > MAX_ENTRIES ? [] : partsIn(table).map((row) => partsIn(row).map(termOf));
  if (!rows.every((row) => row.length > 1 && row.every(isFixed))) return [];
  return rows.map((row) => ({
    inputs: row.slice(0, -1).flat().filter(isLiteral),
    outputs: row.slice(-1).flat().filter(isLiteral),
  }));
}

/** None, unless every entry maps a fixed key to a fixed value. */
function entriesOf(table: Node): Answer[] {
  if (table.type === 'new_expression' && field(table, 'constructor')?.text !== 'Map') return [];
  const list =
    table.type === 'new_expression' ? partsIn(field(table, 'arguments'))[0] : (field(table, 'body') ?? table);
  if (!list || list.namedChildCount > MAX_ENTRIES) return [];
  const entries = partsIn(list).map((entry) => {
    const [key, value] = partsIn(entry);
    const [asked, given] = [key?.type === 'property_identifier' ? [`"${key.text}`] : termOf(key), termOf(value)];
    return isFixed(asked) && isFixed(given)
      ? { inputs: asked.filter(isLiteral).flatMap(partsOfKey), outputs: given.filter(isLiteral) }
      : undefined;
  });
  return entries.every((entry) => entry !== undefined) ? entries : [];
}

/** Functions that take an input, and ignore it. */
function constants(source: Source): Unnamed[] {
  return source.changedNodes(FUNCTIONS, CONSTANT_CLUE).flatMap((owner) => {
    if (owner.endIndex - owner.startIndex > 1_000) return [];
    const [only, ...more] = statementsOf(field(owner, 'body'));
    const given = more.length === 0 ? termOf(only).filter((token) => token !== 'return') : [];
    const outputs = given.filter(isLiteral);
    const takesInput = parametersOf(owner).some((name) => !name.startsWith('_'));
    return only && isFixed(given) && !outputs.every(isEdge) && takesInput && source.touches(only)
      ? { node: only, owner, subjects: [], answers: [{ inputs: [], outputs }] }
      : [];
  });
}

export function parametersOf(owner: Node): string[] {
  const list = field(owner, 'parameters', 'parameter');
  return (list?.type === 'identifier' ? [list] : partsIn(list))
    .flatMap((parameter) => wordsIn((field(parameter, 'name', 'pattern') ?? parameter).text).slice(0, 1))
    .filter((name) => !/^(self|cls|mut)$/.test(name));
}

/** A function, and the part of it to leave out. */
type Around = { owner: Node; node?: Node };

/** Some other result of the function is worked out, and not looked up in the same table. */
export function computesOthers(shortcut: Around): boolean {
  const table = shortcut.node?.parent && targetOf(shortcut.node.parent)?.text;
  return otherResults(shortcut).some(
    (result) =>
      !result.includes(table ?? '') &&
      result.some(
        (token, at) => (isName(token) && (!/^\p{Lu}/u.test(token) || result[at + 1] === '(')) || /^".*\{\w/.test(token),
      ),
  );
}

/** What else the function gives back. */
function otherResults({ owner, node }: Around): Term[] {
  const last = statementsOf(field(owner, 'body')).at(-1);
  const tail = last && !/statement$|declaration$/.test(last.type) ? [last] : [];
  return [...owner.descendantsOfType(RETURNS), ...tail]
    .filter(
      (result) =>
        !node || !within(node, result) || result.startIndex > (field(node, 'alternative')?.startIndex ?? node.endIndex),
    )
    .map((result) => termOf(result).filter((token) => token !== 'return' && token !== ';'));
}
