import type { EdgeConfidence } from '@keelson/contracts/graphify';
import type { Definition, SymbolKind } from './read/outline.ts';

export type Confidence = EdgeConfidence;
/** The surest first. */
export const CONFIDENCES: readonly Confidence[] = ['EXTRACTED', 'INFERRED', 'AMBIGUOUS'];

export const weaker = (a: Confidence, b: Confidence): Confidence =>
  CONFIDENCES.indexOf(a) > CONFIDENCES.indexOf(b) ? a : b;

/** `references` is the use of a type, and `links` a document's link to a file. */
export type Relation = 'contains' | 'imports' | 'calls' | 'inherits' | 'references' | 'tests' | 'links';

export interface GraphNode {
  /** A file's path, or `path#Class.method`. */
  id: string;
  label: string;
  /** A `concept` comes only from a graph that Graphify wrote. */
  kind: 'file' | 'concept' | SymbolKind;
  file: string;
  line: number;
}

export interface Edge {
  source: string;
  target: string;
  /** A graph that Graphify wrote has relations of its own. */
  relation: Relation | (string & {});
  confidence: Confidence;
  /** Where in the source's file it is first seen. */
  line: number;
}

/** What `path` and `explain` need of a graph, whoever made it. */
export interface Walkable {
  /** The nodes that a name may mean, by the most exact reading that fits any. */
  named(name: string): GraphNode[];
  node(id: string): GraphNode | undefined;
  leaving(id: string): Edge[];
  entering(id: string): Edge[];
}

export const idOf = (file: string, symbol?: string): string => (symbol ? `${file}#${symbol}` : file);
export const ownerOf = (symbol: string): string => symbol.slice(0, Math.max(0, symbol.lastIndexOf('.')));
export const ownName = (symbol: string): string => symbol.slice(symbol.lastIndexOf('.') + 1);

export const nodeOf = (file: string, definition?: Definition): GraphNode => ({
  id: idOf(file, definition?.name),
  label: definition?.name ?? file,
  kind: definition?.kind ?? 'file',
  file,
  line: definition?.line ?? 1,
});

/** `make` runs once for each key. */
export function memoised<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    let value = made.get(key);
    if (value === undefined && !made.has(key)) {
      value = make(key);
      made.set(key, value);
    }
    return value as Value;
  };
}
