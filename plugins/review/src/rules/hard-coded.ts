import { defineMessages } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import type { Diff } from '../diff/diff.ts';
import { roleOf } from '../diff/roles.ts';
import type { Source } from '../diff/source.ts';
import { quoted, type Rule } from '../rule.ts';
import { isTestCode } from '../suite/test-case.ts';
import {
  enclosing,
  FUNCTIONS,
  field,
  functionName,
  IFS,
  lineOf,
  partsIn,
  RETURNS,
  statementsOf,
} from '../syntax/nodes.ts';
import { isLiteral, isName, keyOf, type Term, termOf, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.hard_coded', {
  special:
    '{name} answers the very input of a test in {test} with the value that it expects: {code}. Solve the general case.',
});

const CASES = [
  'switch_case',
  'expression_case',
  'match_arm',
  'case_clause',
  'switch_rule',
  'switch_block_statement_group',
];
const CHOICES = ['ternary_expression', 'conditional_expression'];
/** Any function may treat these apart, and any test may try them. */
const EDGE = /^(0|1|"|true|false|null|nil|none|undefined)$/i;
/** How far from its input a test may write the expected value. */
const NEARBY_LINES = 6;
const MAX_SUSPECTS = 12;
/** A comparison with a literal. */
const CLUE = /(==|equals?\w*\(|\bcase|\bin)[^\n]{0,40}["'`\d]|["'`\d]\)? *(==|=>|\.equals)/i;

interface Shortcut {
  node: Node;
  name: string;
  inputs: string[];
  outputs: string[];
}

export const hardCoded: Rule = {
  code: 'hard_coded',
  *check(diff) {
    const suspects = diff.files.flatMap(({ before, after }) =>
      shortcutsIn(after, before).map((shortcut) => ({ ...shortcut, file: after.path })),
    );
    for (const shortcut of suspects.slice(0, MAX_SUSPECTS)) {
      const test = testWith(diff, shortcut);
      if (!test) continue;
      const code = quoted(shortcut.node.text);
      yield {
        file: shortcut.file,
        line: lineOf(shortcut.node),
        severity: 'medium',
        message: messages.special({ name: shortcut.name, test, code }),
        subject: code,
      };
    }
  },
};

/** New branches that give a fixed answer to a fixed input. */
function shortcutsIn(source: Source, before: Source): Shortcut[] {
  if (source.role !== 'code' || !source.grammar || !CLUE.test(source.changedText)) return [];
  return source.changedNodes([...IFS, ...CASES, ...CHOICES]).flatMap((node) => {
    if (!source.changedWithin(lineOf(node)) || node.endIndex - node.startIndex > 2_000) return [];
    const [condition, answer] = branchOf(node);
    if (!condition || !answer || !/["'`\d]/.test(condition.text)) return [];
    const [asked, given] = [termOf(condition), termOf(answer)];
    const compares =
      CASES.includes(node.type) || asked.some((token) => /^(===?|equals|DeepEqual|Equal|in)$/.test(token));
    const inputs = asked.filter(isLiteral);
    if (!compares || asked.includes('typeof') || inputs.every((input) => EDGE.test(input)) || !isFixed(given))
      return [];
    // A table that maps each of many constants to another is ordinary code.
    const isTable =
      CASES.includes(node.type) &&
      partsIn(node.parent).filter((other) => CASES.includes(other.type) && source.touches(other)).length > 3;
    const name = functionName(enclosing(node, FUNCTIONS) ?? node);
    const isNew = !before.text.includes(condition.text);
    return name && isNew && !isTable && !isTestCode(source, node)
      ? { node, name, inputs, outputs: given.filter(isLiteral) }
      : [];
  });
}

function branchOf(node: Node): [condition?: Node, answer?: Node] {
  const parts = partsIn(node);
  if (node.type === 'conditional_expression') return [parts[1], parts[0]];
  const condition = field(node, 'condition') ?? parts[0];
  const [first] = statementsOf(field(node, 'consequence') ?? parts[1]);
  const inner = first?.type === 'expression_statement' ? partsIn(first)[0] : first;
  if (inner && RETURNS.includes(inner.type)) return [condition, partsIn(inner)[0]];
  return /expression$|arm$|rule$/.test(node.type) ? [condition, inner] : [];
}

const WRAPPERS =
  /^(Ok|Some|vec|new|of|asList|from|into|to_string|to_owned|string|int|float64|byte|resolve|\p{Lu}\w*)$/u;
const isFixed = (term: Term): boolean =>
  term.some(isLiteral) &&
  term.every((token, at) => !isName(token) || WRAPPERS.test(token) || term[at + 1] === ':') &&
  !/\$?\{\w/.test(keyOf(term.filter(isLiteral)));

/** The test file that has all of the inputs and outputs close together, and that names the function or a rare input. */
function testWith({ files, base }: Diff, { name, inputs, outputs }: Shortcut): string | undefined {
  const [longest = ''] = inputs.flatMap((input) => input.split(/[\s"'`\\]+/)).sort((a, b) => b.length - a.length);
  const anchor = longest.length > 7 ? longest : (wordsIn(name).at(-1) ?? name);
  const changed = new Map(files.map(({ path, after }) => [path, after.text]));
  const mayTest = (path: string): boolean => roleOf(path, '') === 'test' || path.endsWith('.rs');
  const named = base.holding(anchor).filter(mayTest);
  const narrowed =
    named.length > 3 && anchor !== longest ? base.holding(longest).filter((path) => named.includes(path)) : named;
  const candidates = [...new Set([...[...changed.keys()].filter(mayTest), ...narrowed])];
  return candidates.slice(0, 20).find((path) => {
    const text = changed.get(path) ?? base.read(path) ?? '';
    const tests = roleOf(path, '') === 'test' ? text : text.slice(text.search(/#\[(cfg\()?test|$/));
    if (!tests.includes(anchor)) return false;
    const lines = tests.split('\n');
    return lines.some((line, at) => {
      if (!inputs.some((input) => holds(line, input))) return false;
      const around = lines.slice(Math.max(at - 2, 0), at + NEARBY_LINES).join('\n');
      return (
        inputs.every((input) => holds(around, input)) &&
        outputs.every((output) => EDGE.test(output) || holds(around, output))
      );
    });
  });
}

function holds(text: string, literal: string): boolean {
  if (!literal.startsWith('"'))
    return text
      .toLowerCase()
      .split(/[^\w.]+/)
      .includes(literal.toLowerCase());
  const plain = text.replace(/\\(["'`])/g, '$1').replace(/\s+/g, ' ');
  return ['"', "'", '`'].some((quote) => plain.includes(`${quote}${literal.slice(1)}${quote}`));
}
