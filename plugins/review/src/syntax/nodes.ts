// What the grammars have in common, under their different names.
import type { Node } from '@keelson/syntax';
import { COMMENTS } from './terms.ts';

export const CALLS = ['call_expression', 'call', 'method_invocation', 'macro_invocation'];
export const NAMED_FUNCTIONS = [
  ...['function_declaration', 'generator_function_declaration', 'method_definition', 'function_definition'],
  ...['method_declaration', 'function_item'],
];
export const CLOSURES = [
  'arrow_function',
  'function_expression',
  'lambda',
  'func_literal',
  'closure_expression',
  'lambda_expression',
];
export const FUNCTIONS = [...NAMED_FUNCTIONS, ...CLOSURES];
export const IFS = ['if_statement', 'if_expression', 'elif_clause'];
export const LOOPS = [
  'for_statement',
  'for_in_statement',
  'enhanced_for_statement',
  'for_expression',
  'while_statement',
  'while_expression',
];
export const RETURNS = ['return_statement', 'return_expression'];
export const THROWS = ['throw_statement', 'raise_statement'];
export const HANDLERS = ['catch_clause', 'except_clause'];
export const BLOCKS = ['block', 'statement_block', 'statement_list'];
export const BINDINGS = [
  ...['variable_declarator', 'assignment', 'assignment_expression', 'assignment_statement', 'short_var_declaration'],
  ...['var_spec', 'const_spec', 'let_declaration', 'const_item'],
];

export const lineOf = (node: Node): number => node.startPosition.row + 1;

export const within = (outer: Node | null | undefined, inner: Node): boolean =>
  !!outer && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

/** The first of these fields that the node has. */
export function field(node: Node | null | undefined, ...names: string[]): Node | undefined {
  for (const name of names) {
    const child = node?.childForFieldName(name);
    if (child) return child;
  }
  return undefined;
}

export const partsIn = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter(({ type }) => !COMMENTS.includes(type)) ?? [];

/** The statements of a block, or the one expression that stands in its place. A docstring is none. */
export function statementsOf(body: Node | undefined): Node[] {
  if (!body || !BLOCKS.includes(body.type)) return body ? [body] : [];
  return partsIn(body)
    .flatMap((part) => (part.type === 'statement_list' ? partsIn(part) : part))
    .filter(
      (part) =>
        !(part.type === 'expression_statement' && part.firstChild?.type === 'string') &&
        part.type !== 'empty_statement',
    );
}

/** From the parent outwards, up to but without `limit`. */
export function* ancestors(node: Node, limit?: Node): Iterable<Node> {
  for (let outer = node.parent; outer && outer.id !== limit?.id; outer = outer.parent) yield outer;
}

export function enclosing(node: Node, types: string[]): Node | undefined {
  for (const outer of ancestors(node)) if (types.includes(outer.type)) return outer;
  return undefined;
}

export const targetOf = (binding: Node): Node | undefined => field(binding, 'name', 'left', 'pattern');
export const boundValue = (binding: Node): Node | undefined => field(binding, 'value', 'right');

/** A closure goes by the variable or key that holds it. */
export function functionName(node: Node): string | undefined {
  const holder = node.parent?.type === 'expression_list' ? node.parent.parent : node.parent;
  const held = holder && CLOSURES.includes(node.type) && /declarat|assignment|pair|field_definition/.test(holder.type);
  return (field(node, 'name') ?? (held ? field(holder, 'name', 'left', 'pattern', 'key', 'property') : undefined))
    ?.text;
}

/** One step of `a.b(c).d`. */
export interface Link {
  name: string;
  /** Undefined where the step is not called. */
  args?: Node[];
  node: Node;
}

export const MEMBERS = [
  'member_expression',
  'attribute',
  'selector_expression',
  'field_expression',
  'field_access',
  'scoped_identifier',
];
const WRAPPERS = [
  'await_expression',
  'await',
  'parenthesized_expression',
  'non_null_expression',
  'try_expression',
  'generic_function',
];

export function chainOf(outermost: Node | undefined): Link[] {
  const links: Link[] = [];
  let called: Pick<Link, 'args' | 'node'> | undefined;
  const add = (name: string, node: Node): void => {
    links.unshift({ name, node, ...called });
    called = undefined;
  };
  for (let node = outermost; node; ) {
    const { type } = node;
    if (CALLS.includes(type)) {
      // The result of a call is itself called, as in `test.each(rows)(name, body)`.
      if (called) add('', node);
      const list = field(node, 'arguments');
      called = { node, args: list && /argument/.test(list.type) ? partsIn(list) : list ? [list] : [] };
      if (type === 'method_invocation') add(field(node, 'name')?.text ?? '', node);
      node = field(node, 'function', 'object', 'macro');
    } else if (MEMBERS.includes(type)) {
      add(field(node, 'property', 'attribute', 'field', 'name')?.text ?? '', node);
      node = field(node, 'object', 'operand', 'value', 'path');
    } else if (type === 'subscript_expression' && field(node, 'index')?.type === 'string') {
      add(field(node, 'index')?.text.slice(1, -1) ?? '', node);
      node = field(node, 'object');
    } else if (WRAPPERS.includes(type)) node = partsIn(node)[0];
    else {
      add(node.childCount === 0 ? node.text : '', node);
      break;
    }
  }
  return links;
}

export const pathOf = (chain: Link[]): string => chain.map(({ name }) => name).join('.');

/** Each chain of calls once, by its last call. */
export function callsIn(scope: Node | undefined): Node[] {
  let start = -1;
  return (scope?.descendantsOfType(CALLS) ?? []).filter((call) => {
    const isReceiver = call.startIndex === start;
    start = call.startIndex;
    return !isReceiver;
  });
}
