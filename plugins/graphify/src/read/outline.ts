// What one file says, read without looking at any other. That is why it can be stored by content.
import type { GraphImport } from '@keelson/contracts/graphify';

/** A later kind is the more exact, where two patterns match one definition. */
const SYMBOL_KINDS = ['section', 'module', 'variable', 'type', 'function', 'method', 'class'] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export interface Definition {
  /** With its owners: `Router.add`. */
  name: string;
  kind: SymbolKind;
  line: number;
  /** No other file can see it. */
  hidden?: boolean;
}

export interface Import extends GraphImport {
  line: number;
  exportedAs?: string;
}

export interface Reference {
  relation: 'calls' | 'inherits' | 'references';
  /** The definition that it stands in, or '' for the file. */
  from: string;
  /** A dotted name. It starts with `UNKNOWN` where the receiver is a local or an expression. */
  to: string;
  line: number;
  /** The receiver is a value, and `to` starts with the type that it was declared or made with. */
  typed?: boolean;
}

export interface Outline {
  language: string;
  space?: string;
  /** Namespaces that are opened here, and add nothing to the names inside them. */
  qualifiers?: string[];
  definitions: Definition[];
  imports: Import[];
  exports: [name: string, local: string][];
  references: Reference[];
}

export const UNKNOWN = '?';

export const emptyOutline = (language: string): Outline => ({
  language,
  definitions: [],
  imports: [],
  exports: [],
  references: [],
});
