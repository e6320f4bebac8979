export type { Tree } from 'web-tree-sitter';
export { findMatches, lineFinder, type Match, type Span } from './matches.ts';
export type { Node } from './node.ts';
export { forFewFiles, type Parse, parserFor, parseText, startParsing, withTree } from './parsers.ts';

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
