// What one file says, read without looking at any other. That is why it can be stored by content.

/** A later kind is the more exact, where two patterns match one definition. */
export const SYMBOL_KINDS = ['variable', 'type', 'function', 'method', 'class'] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export interface Definition {
  /** With its owners: `Router.add`. */
  name: string;
  kind: SymbolKind;
  line: number;
}

export interface Import {
  module: string;
  line: number;
  /** The export that is taken. Without it, the module itself. */
  name?: string;
  local?: string;
  exportedAs?: string;
  all?: boolean;
}

export interface Reference {
  relation: 'calls' | 'inherits';
  /** The definition that it stands in, or '' for the file. */
  from: string;
  /** A dotted name. It starts with `UNKNOWN` where the receiver is a local or an expression. */
  to: string;
  line: number;
}

export interface Outline {
  definitions: Definition[];
  imports: Import[];
  exports: [name: string, local: string][];
  references: Reference[];
}

export const UNKNOWN = '?';
