import type { Query, Tree } from 'web-tree-sitter';
import { runPatterns } from './matcher.ts';
import { startRuntime, withTree } from './parsers.ts';
import { type Patterns, readPatterns } from './patterns.ts';

/** A node as plain data, which outlives its tree. `start` and `end` index the text, and lines count from 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
}

/** One match of a query's pattern, by capture name. */
export type Match = Record<string, Span | undefined>;

/** Gives the line, from 1, on which an index of `text` lies. */
export function lineFinder(text: string): (index: number) => number {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (index) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= index) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

function byPatterns(tree: Tree, text: string, patterns: Patterns): Match[] {
  const lineOf = lineFinder(text);
  return runPatterns(tree, text, patterns).map((captured) => {
    const match: Match = {};
    for (let each = captured; each; each = each.earlier) {
      const { start, end } = each.node;
      match[each.name] ??= { start, end, line: lineOf(start) };
    }
    return match;
  });
}

const byQuery = (tree: Tree, query: Query): Match[] =>
  query.matches(tree.rootNode).map(({ captures }) => {
    const match: Match = {};
    for (const { name, node } of captures) {
      match[name] = { start: node.startIndex, end: node.endIndex, line: node.startPosition.row + 1 };
    }
    return match;
  });

/** By grammar, then by the query's text. */
const compiled = new Map<string, Map<string, Patterns | Query>>();

/** Runs a tree-sitter query, which is compiled once in a process. A syntax error loses only the matches near it. */
export async function findMatches(grammar: string, text: string, source: string): Promise<Match[]> {
  const { Query } = await startRuntime();
  return withTree(grammar, text, (tree) => {
    const queries = compiled.get(grammar) ?? new Map<string, Patterns | Query>();
    const query = queries.get(source) ?? readPatterns(tree.language, source) ?? new Query(tree.language, source);
    compiled.set(grammar, queries.set(source, query));
    return query instanceof Query ? byQuery(tree, query) : byPatterns(tree, text, query);
  });
}
