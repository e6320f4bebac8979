import type { Text } from '@keelson/plugin-kit';
import type { Confidence } from './languages/language.ts';
import type { Definition, SymbolKind } from './outline.ts';

export interface GraphNode {
  /** A file's path, or `path#Class.method`. */
  id: string;
  label: string;
  kind: 'file' | SymbolKind;
  file: string;
  line: number;
}

export interface Edge {
  source: string;
  target: string;
  relation: 'contains' | 'imports' | 'calls' | 'inherits' | 'tests';
  confidence: Confidence;
  /** Where in the source's file it is first seen. */
  line: number;
}

export interface CodeGraph {
  nodes: Map<string, GraphNode>;
  edges: Edge[];
  warnings: Text[];
}

export const idOf = (file: string, symbol?: string): string => (symbol ? `${file}#${symbol}` : file);

export const nodeOf = (file: string, definition?: Definition): GraphNode => ({
  id: idOf(file, definition?.name),
  label: definition?.name ?? file,
  kind: definition?.kind ?? 'file',
  file,
  line: definition?.line ?? 1,
});

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
