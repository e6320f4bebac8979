// Runs patterns over a tree. Each call into WebAssembly is costly, so the tree is first copied out in one walk.
import type { Language, Tree } from 'web-tree-sitter';
import { ANY_NAMED, type Patterns, type Step } from './patterns.ts';

export interface Copied {
  type: number;
  field: number;
  named: boolean;
  start: number;
  end: number;
  first: Copied | undefined;
  next: Copied | undefined;
}

/** What one way of matching has captured, latest first. */
export type Captured = { name: string; node: Copied; earlier: Captured } | undefined;

const namedTypes = new WeakMap<Language, Map<number, boolean>>();

/** The nodes at which a pattern may start, in the order of the text. Tokens that no pattern names are left out. */
function startsIn(tree: Tree, { byType, tokens }: Patterns): Copied[] {
  const isNamed = namedTypes.get(tree.language) ?? new Map<number, boolean>();
  namedTypes.set(tree.language, isNamed);
  const [starts, parents]: [Copied[], Copied[]] = [[], []];
  const cursor = tree.walk();
  let previous: Copied | undefined;
  for (;;) {
    const type = cursor.nodeTypeId;
    let named = isNamed.get(type);
    if (named === undefined) {
      named = cursor.nodeIsNamed;
      isNamed.set(type, named);
    }
    if (named || tokens.has(type)) {
      const [field, start, end] = [cursor.currentFieldId, cursor.startIndex, cursor.endIndex];
      const node: Copied = { type, field, named, start, end, first: undefined, next: undefined };
      const parent = parents[parents.length - 1];
      if (previous) previous.next = node;
      else if (parent) parent.first = node;
      previous = node;
      if (byType.has(type)) starts.push(node);
      if (named && cursor.gotoFirstChild()) {
        parents.push(node);
        previous = undefined;
        continue;
      }
    }
    while (!cursor.gotoNextSibling()) {
      previous = parents.pop();
      if (!cursor.gotoParent()) {
        cursor.delete();
        return starts;
      }
    }
  }
}

function hasField(node: Copied, fields: number[]): boolean {
  for (let child = node.first; child; child = child.next) if (fields.includes(child.field)) return true;
  return false;
}

/** Adds to `ways` each way in which `step` matches `node`. */
function matchNode(step: Step, node: Copied, earlier: Captured, ways: Captured[]): void {
  if (!step.choices && (step.type === ANY_NAMED ? !node.named : step.type !== node.type)) return;
  if ((step.field && step.field !== node.field) || (step.without.length > 0 && hasField(node, step.without))) return;
  let captured = earlier;
  for (const name of step.captures) captured = { name, node, earlier: captured };
  if (step.choices) for (const choice of step.choices) matchNode(choice, node, captured, ways);
  else matchChildren(step.children, 0, node.first, captured, ways);
}

function matchChildren(steps: Step[], at: number, from: Copied | undefined, earlier: Captured, ways: Captured[]): void {
  const step = steps[at];
  if (!step) {
    ways.push(earlier);
    return;
  }
  const before = ways.length;
  const own: Captured[] = [];
  for (let child = from; child; child = child.next) {
    matchNode(step, child, earlier, own);
    if (own.length > 0) {
      for (const way of own.splice(0)) matchChildren(steps, at + 1, child.next, way, ways);
      if (!step.capturing && ways.length > before) return;
    }
    if (step.anchored && child.named) break;
  }
  if (step.optional && ways.length === before) matchChildren(steps, at + 1, from, earlier, ways);
}

export function runPatterns(tree: Tree, text: string, patterns: Patterns): Captured[] {
  const found: Captured[] = [];
  const ways: Captured[] = [];
  for (const node of startsIn(tree, patterns)) {
    for (const { root, tests } of patterns.byType.get(node.type) ?? []) {
      matchNode(root, node, undefined, ways);
      if (ways.length === 0) continue;
      for (const way of ways.splice(0)) {
        const passes = tests.every(({ capture, accepts }) => {
          let each = way;
          while (each && each.name !== capture) each = each.earlier;
          return !each || accepts(text.slice(each.node.start, each.node.end));
        });
        if (passes) found.push(way);
      }
    }
  }
  return found;
}
