// A syntax tree as plain data, with the names that tree-sitter gives to its parts. It needs no freeing.
import type { Language } from 'web-tree-sitter';
import {
  AFTER,
  END,
  END_ROW,
  ERROR_SYMBOL,
  FAULTY,
  FIELDS,
  FLAGS,
  MISSING,
  NAMED,
  PARENT,
  START,
  START_ROW,
  SYMBOL,
  WIDTH,
} from './rows.ts';

/** What the numbers of a grammar stand for. */
export class Vocabulary {
  readonly types: string[];
  readonly fields = new Map<string | null, number>();
  readonly #symbols = new Map<string, number[]>();

  constructor({ types, fields }: Language) {
    this.types = types;
    for (const [id, name] of fields.entries()) this.fields.set(name, id);
    types.forEach((type, symbol) => {
      this.#symbols.set(type, [...(this.#symbols.get(type) ?? []), symbol]);
    });
  }

  /** 1 at each symbol of these types. */
  marksFor(types: string[]): Uint8Array {
    const marks = new Uint8Array(this.types.length);
    for (const type of types) for (const symbol of this.#symbols.get(type) ?? []) marks[symbol] = 1;
    return marks;
  }
}

interface Tree {
  text: string;
  rows: Int32Array;
  vocabulary: Vocabulary;
  /** So that a node is always the same object. */
  nodes: Map<number, Node>;
}

let lastId = 0;

function nodeAt(tree: Tree, row: number): Node {
  let node = tree.nodes.get(row);
  if (!node) {
    node = new Node(tree, row);
    tree.nodes.set(row, node);
  }
  return node;
}

export const rootOf = (text: string, rows: Int32Array, vocabulary: Vocabulary): Node =>
  nodeAt({ text, rows, vocabulary, nodes: new Map() }, 0);

export class Node {
  /** No other node of any tree has it. */
  readonly id = ++lastId;
  readonly type: string;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly #tree: Tree;
  readonly #row: number;

  constructor(tree: Tree, row: number) {
    this.#tree = tree;
    this.#row = row;
    this.type = tree.vocabulary.types[tree.rows[row + SYMBOL] as number] ?? 'ERROR';
    this.startIndex = tree.rows[row + START] as number;
    this.endIndex = tree.rows[row + END] as number;
  }

  #fact(column: number, row = this.#row): number {
    return this.#tree.rows[row + column] as number;
  }

  get text(): string {
    return this.#tree.text.slice(this.startIndex, this.endIndex);
  }

  /** Rows count from 0. */
  get startPosition(): { row: number } {
    return { row: this.#fact(START_ROW) };
  }

  get endPosition(): { row: number } {
    return { row: this.#fact(END_ROW) };
  }

  get isNamed(): boolean {
    return (this.#fact(FLAGS) & NAMED) !== 0;
  }

  get isMissing(): boolean {
    return (this.#fact(FLAGS) & MISSING) !== 0;
  }

  get isError(): boolean {
    return this.#fact(SYMBOL) === ERROR_SYMBOL;
  }

  get hasError(): boolean {
    return (this.#fact(FLAGS) & FAULTY) !== 0;
  }

  get parent(): Node | null {
    return this.#row === 0 ? null : nodeAt(this.#tree, this.#fact(PARENT));
  }

  /** The children that have one of these bits in this column. With no bits, all of them. */
  #childrenWith(column: number, bits: number, most = Number.POSITIVE_INFINITY): Node[] {
    const { rows } = this.#tree;
    const found: Node[] = [];
    const after = this.#fact(AFTER);
    for (let row = this.#row + WIDTH; row < after && found.length < most; row = rows[row + AFTER] as number) {
      if (bits === 0 || ((rows[row + column] as number) & bits) !== 0) found.push(nodeAt(this.#tree, row));
    }
    return found;
  }

  get children(): Node[] {
    return this.#childrenWith(FLAGS, 0);
  }

  get namedChildren(): Node[] {
    return this.#childrenWith(FLAGS, NAMED);
  }

  get childCount(): number {
    return this.children.length;
  }

  get namedChildCount(): number {
    return this.namedChildren.length;
  }

  get firstChild(): Node | null {
    return this.#childrenWith(FLAGS, 0, 1)[0] ?? null;
  }

  get firstNamedChild(): Node | null {
    return this.#childrenWith(FLAGS, NAMED, 1)[0] ?? null;
  }

  childrenForFieldName(name: string, most?: number): Node[] {
    const field = this.#tree.vocabulary.fields.get(name);
    return field && !this.isError ? this.#childrenWith(FIELDS + (field >> 5), 1 << (field & 31), most) : [];
  }

  childForFieldName(name: string): Node | null {
    return this.childrenForFieldName(name, 1)[0] ?? null;
  }

  get previousSibling(): Node | null {
    const parent = this.#fact(PARENT);
    let row = this.#row - WIDTH;
    while (row > parent && this.#fact(PARENT, row) !== parent) row = this.#fact(PARENT, row);
    return row > parent ? nodeAt(this.#tree, row) : null;
  }

  get nextSibling(): Node | null {
    const row = this.#fact(AFTER);
    return this.#row > 0 && row < this.#fact(AFTER, this.#fact(PARENT)) ? nodeAt(this.#tree, row) : null;
  }

  get previousNamedSibling(): Node | null {
    let node = this.previousSibling;
    while (node && !node.isNamed) node = node.previousSibling;
    return node;
  }

  get nextNamedSibling(): Node | null {
    let node = this.nextSibling;
    while (node && !node.isNamed) node = node.nextSibling;
    return node;
  }

  /** In the order of the text. The node itself counts. With `from` and `to`, only those that start between them. */
  descendantsOfType(types: string | string[], from = 0, to = Number.POSITIVE_INFINITY): Node[] {
    const { rows, vocabulary } = this.#tree;
    const marks = vocabulary.marksFor(typeof types === 'string' ? [types] : types);
    const found: Node[] = [];
    for (let row = this.#firstFrom(from), after = this.#firstFrom(to); row < after; row += WIDTH) {
      if (marks[rows[row + SYMBOL] as number] === 1) found.push(nodeAt(this.#tree, row));
    }
    return found;
  }

  /** The row of the first descendant that starts at this index or later. */
  #firstFrom(index: number): number {
    let [low, high] = [this.#row / WIDTH, this.#fact(AFTER) / WIDTH];
    if (index > this.endIndex) return high * WIDTH;
    while (low < high && index > this.startIndex) {
      const middle = (low + high) >> 1;
      if (this.#fact(START, middle * WIDTH) < index) low = middle + 1;
      else high = middle;
    }
    return low * WIDTH;
  }

  /** The smallest node that has this index of the text. */
  descendantForIndex(index: number): Node {
    const child = this.children.find(({ startIndex, endIndex }) => startIndex <= index && index < endIndex);
    return child?.descendantForIndex(index) ?? this;
  }
}
