import { type Grammar, grammarOf, type Node, type Parser, type Tree } from '@keelson/syntax';
import { languageOf } from '../languages/index.ts';
import { foldsIn, rangesAround } from './folds.ts';
import { type Role, roleOf } from './roles.ts';

export interface Text {
  path: string;
  text: string;
  lines: string[];
  /** The numbers of the lines that the other side lacks, in order. */
  changed: number[];
}

/** One side of a changed file. A side that does not exist is empty. It is parsed when a rule first asks. */
export class Source {
  readonly path: string;
  readonly text: string;
  readonly lines: string[];
  readonly changed: number[];
  readonly role: Role;
  readonly grammar: Grammar | undefined;
  readonly #parser: Parser | undefined;
  readonly #otherText: string;
  #whole: Tree | null | undefined;
  #outline: Tree | null | undefined;
  #folds = new Map<number, number>();
  #changedText: string | undefined;

  constructor(
    { path, text, lines, changed }: Text,
    { start, otherText }: { start: string; otherText: string },
    parsers: Map<Grammar, Parser>,
  ) {
    this.#otherText = otherText;
    this.path = path;
    this.text = text;
    this.lines = lines;
    this.changed = changed;
    this.role = roleOf(path, start);
    this.grammar = (this.role === 'code' || this.role === 'test') && languageOf(path) ? grammarOf(path) : undefined;
    this.#parser = this.grammar && parsers.get(this.grammar);
  }

  /** Has every changed line, and may lack the bodies of functions that did not change. */
  get root(): Node | undefined {
    if (this.#outline === undefined) this.#outline = this.#parseOutline();
    return this.#outline?.rootNode ?? this.wholeRoot;
  }

  #parseOutline(): Tree | null {
    const folds = this.#parser && this.#otherText ? foldsIn(this, this.#otherText) : [];
    const tree =
      folds.length > 0 && this.#parser?.parse(this.text, null, { includedRanges: rangesAround(folds, this.lines) });
    if (!tree) return null;
    // A grammar may not know all of its language. Only an error that reaches a fold can be the fold's doing.
    const errors = tree.rootNode.hasError ? tree.rootNode.descendantsOfType('ERROR') : [];
    const spans = errors.map(({ startPosition, endPosition }) => [startPosition.row, endPosition.row] as const);
    if (spans.some(([first, last]) => folds.some(([head, end]) => first <= end && last >= head))) {
      tree.delete();
      return null;
    }
    this.#folds = new Map(folds);
    return tree;
  }

  get wholeRoot(): Node | undefined {
    if (this.text) this.#whole ??= this.#parser?.parse(this.text);
    return this.#whole?.rootNode;
  }

  /** The text of the folded body that opens on this line of `root`, if one does. */
  foldedAt(line: number): string | undefined {
    const end = this.#folds.get(line - 1);
    return end === undefined ? undefined : this.lines.slice(line, end).join('\n');
  }

  /** The changed lines alone. A rule that finds no clue in them spares the file a parse. */
  get changedText(): string {
    this.#changedText ??= this.changed.map((number) => this.line(number)).join('\n');
    return this.#changedText;
  }

  line(number: number): string {
    return this.lines[number - 1] ?? '';
  }

  /** How many changed lines lie before this one. */
  #countBefore(line: number): number {
    let [low, high] = [0, this.changed.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.changed[middle] ?? 0) < line) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Whether any line from `first` to `last` is changed. */
  changedWithin(first: number, last = first): boolean {
    return this.#countBefore(last + 1) > this.#countBefore(first);
  }

  changedIn({ startPosition, endPosition }: Node): number[] {
    return this.changed.slice(this.#countBefore(startPosition.row + 1), this.#countBefore(endPosition.row + 2));
  }

  touches(node: Node): boolean {
    return this.changedWithin(node.startPosition.row + 1, node.endPosition.row + 1);
  }

  /** The nodes of these types that have a changed line. */
  changedNodes(types: string[]): Node[] {
    const [first, last] = [this.changed[0], this.changed.at(-1)];
    if (first === undefined || last === undefined) return [];
    const nodes = this.root?.descendantsOfType(types, { row: first - 1, column: 0 }, { row: last, column: 0 }) ?? [];
    return nodes.filter((node) => this.touches(node));
  }

  /** Trees live in WebAssembly memory, which nothing collects. */
  dispose(): void {
    for (const tree of [this.#whole, this.#outline]) tree?.delete();
    [this.#whole, this.#outline] = [undefined, undefined];
  }
}
