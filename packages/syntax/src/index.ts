import { createRequire } from 'node:module';
import type { Parser, Query, Tree } from 'web-tree-sitter';

export type { Node, Parser, Tree, TreeCursor } from 'web-tree-sitter';

export type Grammar = 'javascript' | 'typescript' | 'tsx' | 'python' | 'go' | 'rust' | 'java';

const BY_EXTENSION = new Map<string, Grammar>([
  ...['js', 'jsx', 'mjs', 'cjs'].map((extension) => [extension, 'javascript'] as const),
  ...['ts', 'mts', 'cts'].map((extension) => [extension, 'typescript'] as const),
  ['tsx', 'tsx'],
  ['py', 'python'],
  ['pyi', 'python'],
  ['go', 'go'],
  ['rs', 'rust'],
  ['java', 'java'],
]);

export const grammarOf = (path: string): Grammar | undefined =>
  BY_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

async function newParser(grammar: Grammar): Promise<Parser> {
  runtime ??= import('web-tree-sitter').then(async (library) => {
    await library.Parser.init();
    return library;
  });
  const { Parser, Language } = await runtime;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new Parser().setLanguage(await Language.load(file));
}

/** For a caller that keeps several trees at once, and deletes each itself. */
export function parserFor(grammar: Grammar): Promise<Parser> {
  const parser = parsers.get(grammar) ?? newParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

/** A tree lives in WebAssembly memory and is freed when `use` returns, so no node may be kept. */
export async function withTree<Result>(grammar: Grammar, text: string, use: (tree: Tree) => Result): Promise<Result> {
  const tree = (await parserFor(grammar)).parse(text);
  if (!tree) throw new Error(`tree-sitter gave no tree for ${grammar} source`);
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}

/** A node as plain data, which outlives its tree. `start` and `end` index the text, and lines count from 1. */
export interface Span {
  start: number;
  end: number;
  line: number;
}

/** One match of a query's pattern, by capture name. */
export type Match = Record<string, Span | undefined>;

const queries = new Map<string, Query>();

/** Runs a tree-sitter query, which is compiled once in a process. A syntax error loses only the matches near it. */
export async function findMatches(grammar: Grammar, text: string, source: string): Promise<Match[]> {
  const { Query } = await import('web-tree-sitter');
  return withTree(grammar, text, (tree) => {
    const key = `${grammar} ${source}`;
    const query = queries.get(key) ?? new Query(tree.language, source);
    queries.set(key, query);
    return query.matches(tree.rootNode).map(({ captures }) => {
      const match: Match = {};
      for (const { name, node } of captures) {
        match[name] = { start: node.startIndex, end: node.endIndex, line: node.startPosition.row + 1 };
      }
      return match;
    });
  });
}
