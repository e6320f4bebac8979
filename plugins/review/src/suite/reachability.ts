// Whether the code in a test runs, and whether its failure is heard.
import type { Node } from '@keelson/syntax';
import { assertionsIn, isFailure } from '../claims/assertions.ts';
import { truthOf } from '../claims/condition.ts';
import { subtestMarks } from '../languages/called-tests.ts';
import { type Mark, skipIf } from '../languages/language.ts';
import { once } from '../once.ts';
import {
  ancestors,
  BLOCKS,
  CALLS,
  CLOSURES,
  callsIn,
  chainOf,
  enclosing,
  FUNCTIONS,
  field,
  functionName,
  HANDLERS,
  IFS,
  LOOPS,
  partsIn,
  pathOf,
  RETURNS,
  statementsOf,
  THROWS,
  within,
} from '../syntax/nodes.ts';
import { keyOf, termOf } from '../syntax/terms.ts';
import { assertionsOf, bodyTerm, type TestCase } from './test-case.ts';

const PLAIN = [...BLOCKS, 'expression_statement', 'await_expression', 'else_clause', 'return_statement'];

/** Whether control that enters `scope` gets to the node. Undefined where that depends on something. */
function isReached(node: Node, scope: Node | undefined): boolean | undefined {
  let certain = true;
  for (const outer of ancestors(node, scope)) {
    if (PLAIN.includes(outer.type)) continue;
    const operator = field(outer, 'operator')?.text;
    const isShortCut = (operator === '&&' || operator === '||') && within(field(outer, 'right'), node);
    if (isShortCut && truthOf(termOf(field(outer, 'left'))) === (operator === '||')) return false;
    const condition = field(outer, 'condition');
    const truth = condition && !within(condition, node) ? truthOf(termOf(condition)) : undefined;
    const taken = truth === undefined ? undefined : truth === within(field(outer, 'consequence', 'body'), node);
    const overNothing =
      LOOPS.includes(outer.type) && /^(\[ ]|range 0|)$/.test(keyOf(termOf(field(outer, 'right', 'value') ?? outer)));
    if (taken === false || overNothing) return false;
    if (!taken) certain = false;
  }
  return certain || undefined;
}

const SKIPS =
  /^((t|b|f|tt|tb|\w+\.T)\.Skip(f|Now)?|Skip|(this|t|ctx|context|test)\.(skip|todo|fixme)|pending|(pytest\.)?(skip|xfail)|self\.skipTest|(Assumptions\.)?abort|(\w+\.)?SkipTest|(process|sys)\.exit|os\.(Exit|_exit)|(std\.)?process\.exit|System\.exit)$/;
const ASSUMES = /(^|\.)(assume(True|False|That|NotNull)|importorskip)$/;

/** Skips and exits within the body. */
export const marksInside = once((test: TestCase): Mark[] => {
  const { body, source } = test;
  const calls = /skip|todo|fixme|pending|xfail|abort|exit|assume/i.test(body?.text ?? '') ? callsIn(body) : [];
  const skips = calls.flatMap((node) => {
    const chain = chainOf(node);
    const label = pathOf(chain);
    const [first] = chain.at(-1)?.args ?? [];
    if (!SKIPS.test(label) && !ASSUMES.test(label)) return [];
    if (/exit$/i.test(label) && ((first && first.text !== '0') || !within(enclosing(node, FUNCTIONS), body ?? node)))
      return [];
    const reached = isReached(node.parent?.type === 'raise_statement' ? node.parent : node, subtestBody(node, test));
    const truth = truthOf(termOf(first));
    const assumed = truth === undefined || !/True|False/.test(label) ? undefined : truth === label.endsWith('False');
    const takesCondition = first && /^(ctx|context|test)\./.test(label);
    return skipIf(reached && (ASSUMES.test(label) ? assumed : takesCondition ? truth : true), node, label);
  });
  return [
    ...skips,
    ...earlyExits(test),
    ...(source.grammar !== 'rust' && /skip|only|todo|fail|\b[xf](it|describe)|\b[XFP]It/i.test(test.text)
      ? subtestMarks(body)
      : []),
  ];
});

/** The body of the Go subtest that holds the node, or else the test's own. */
function subtestBody(node: Node, { body, source }: TestCase): Node | undefined {
  const closure = source.grammar === 'go' ? enclosing(node, ['func_literal']) : undefined;
  return closure && /testing\.T/.test(field(closure, 'parameters')?.text ?? '') ? field(closure, 'body') : body;
}

function earlyExits(test: TestCase): Mark[] {
  if (!/\b(return|continue)\b/.test(test.text)) return [];
  return (test.body?.descendantsOfType([...RETURNS, 'continue_statement']) ?? []).flatMap((node) => {
    const isReturn = RETURNS.includes(node.type);
    const scope = field(enclosing(node, isReturn ? FUNCTIONS : LOOPS), 'body');
    // In JavaScript a `return` without its semicolon ends at the line's end, so nothing after it is its value.
    const follows = (later: Node): boolean => later.startIndex >= node.endIndex && within(scope, later);
    const skipsChecks = assertionsOf(test).some((assertion) => follows(assertion.node));
    const isOwn = scope?.id === subtestBody(node, test)?.id;
    const reached = isReached(node, scope);
    if (reached)
      return skipsChecks || (isOwn && callsIn(scope).some(follows))
        ? skipIf(true, node, `early ${isReturn ? 'return' : 'continue'}`)
        : [];
    const guard = enclosing(node, IFS);
    const afterChecking = assertionsOf(test).some((assertion) => within(guard, assertion.node));
    return isOwn && skipsChecks && guard && !afterChecking && !/done\(\w/.test(guard.text)
      ? skipIf(reached, node, 'early return')
      : [];
  });
}

export interface Muffle {
  how: 'caught' | 'unreachable';
  node: Node;
}

/** What keeps a failure of this assertion from failing the test. */
export function muffleOf(assertion: Node, test: TestCase): Muffle | undefined {
  const { body } = test;
  if (isReached(assertion, body) === false) return { how: 'unreachable', node: assertion };
  for (const node of [assertion, ...ancestors(assertion, body)]) {
    if (catches(node, assertion, test)) return { how: 'caught', node };
    const name =
      FUNCTIONS.includes(node.type) &&
      !/method|pair/.test(`${node.type} ${node.parent?.type}`) &&
      node.parent?.type !== 'decorated_definition'
        ? functionName(node)
        : undefined;
    const holder = CLOSURES.includes(node.type)
      ? [...ancestors(node, body)].find(({ type }) => !/^(parenthesized|unary)_expression$/.test(type))
      : undefined;
    if (holder?.type === 'expression_statement') return { how: 'unreachable', node };
    const isCallback = /argument/.test(node.parent?.type ?? '');
    if (name && !isCallback && /^\w+$/.test(name) && bodyTerm(test).filter((token) => token === name).length === 1)
      return { how: 'unreachable', node };
  }
  return undefined;
}

function catches(node: Node, assertion: Node, test: TestCase): boolean {
  if (node.type === 'with_statement')
    return /suppress\(.*(Assertion|\b(Base)?Exception)/.test(partsIn(node)[0]?.text ?? '');
  if (CALLS.includes(node.type)) {
    const last = chainOf(node).at(-1);
    const handler = last?.args?.[0];
    if (last?.name === 'catch')
      return !!handler && FUNCTIONS.includes(handler.type) && !within(handler, assertion) && isSilent(handler, test);
    const isDropped =
      node.parent?.type === 'expression_statement' || /^let _\w* =|\.ok\b/.test(node.parent?.text ?? '');
    return last?.name === 'catch_unwind' && isDropped;
  }
  if (!/^try(_with_resources)?_statement$/.test(node.type) || !within(field(node, 'body'), assertion)) return false;
  // `try { f(); fail(); } catch (Expected e) {}` is how older tests expect an error.
  const expectsError = statementsOf(field(node, 'body')).some(isFailure);
  return partsIn(node).some((handler) => {
    if (!HANDLERS.includes(handler.type)) return false;
    const caught = partsIn(handler)
      .slice(0, -1)
      .map(({ text }) => text)
      .join(' ');
    const catchesAll =
      /script|tsx/.test(test.source.grammar ?? '') ||
      /^$|Assertion|Throwable|\b(Base)?Exception\b|\bError\b/.test(caught);
    return catchesAll && !expectsError && isSilent(handler, test);
  });
}

function isSilent(handler: Node, { source }: TestCase): boolean {
  const passesOn = callsIn(handler).some((call) =>
    /^(done|reject|callback|cb|next)\(\w|\.(push|append|add|set)\(/.test(call.text),
  );
  const keeps = handler.descendantsOfType(['assignment', 'assignment_expression', ...THROWS]).length > 0;
  return !passesOn && !keeps && assertionsIn(handler, source.grammar === 'rust').length === 0;
}
