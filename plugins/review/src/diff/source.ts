import { groupBy } from '@keelson/plugin-kit';
import { type Grammar, grammarOf, lineFinder, type Node, type Parse } from '@keelson/syntax';
import { languageOf } from '../languages/index.ts';
import { type ParseSource, parseExcerpt } from './excerpt.ts';
import { Layout, type Unit } from './layout.ts';
import { type Role, roleOf } from './roles.ts';

export interface Text {
  path: string;
  text: string;
  lines: string[];
  /** The numbers of the lines that the other side lacks, in order. */
  changed: number[];
}

/** Rust keeps tests beside the code. */
export const mayHoldTests = ({ role, grammar, hasInlineTests }: Source): boolean =>
  grammar !== undefined && (role === 'test' || hasInlineTests);

/** A sign in some lines of text, without which a rule has nothing to find there. */
export type Clue = Pick<RegExp, 'test'>;

/** One side of a changed file. A side that does not exist is empty. Only the units that a rule asks about are parsed. */
export class Source {
  readonly path: string;
  readonly text: string;
  readonly lines: string[];
  readonly changed: number[];
  readonly role: Role;
  readonly grammar: Grammar | undefined;
  readonly hasInlineTests: boolean;
  readonly #parse: ParseSource | undefined;
  readonly #differing: () => Unit[];
  readonly #excerpts = new Map<Unit, Node | undefined>();
  #layout: Layout | undefined;
  #lineAt: ((index: number) => number) | undefined;
  #whole: Node | undefined;
  #root: Node | undefined;
  #changedUnits: Map<Unit, number[]> | undefined;
  #changedText: string | undefined;

  constructor(
    { path, text, lines, changed }: Text,
    { start, differing }: { start: string; differing: () => Unit[] },
    parse: Parse | undefined,
  ) {
    this.#differing = differing;
    this.path = path;
    this.text = text;
    this.lines = lines;
    this.changed = changed;
    this.role = roleOf(path, start);
    this.grammar = (this.role === 'code' || this.role === 'test') && languageOf(path) ? grammarOf(path) : undefined;
    this.hasInlineTests = this.grammar === 'rust' && /test[\](]/.test(text);
    const { grammar } = this;
    this.#parse = grammar && parse && ((ranges) => parse(grammar, text, ranges));
  }

  get layout(): Layout {
    this.#layout ??= new Layout(this.text, this.lines, this.grammar);
    return this.#layout;
  }

  /** The units that the change can have affected. */
  get differing(): Unit[] {
    return this.#differing();
  }

  /** The tree of the units that differ. */
  get root(): Node | undefined {
    this.#root ??= this.#parse && this.excerpt(this.differing);
    return this.#root;
  }

  get wholeRoot(): Node | undefined {
    if (this.text) this.#whole ??= this.#parse?.();
    return this.#whole;
  }

  /** A tree that has at least these units. */
  excerpt(units: Unit[]): Node | undefined {
    if (!this.#parse || !this.text) return undefined;
    return parseExcerpt(this.#parse, this.layout, units) ?? this.wholeRoot;
  }

  /** The nodes of these types that start in one of the units, and not in its parts. */
  nodesIn(units: Iterable<Unit>, types: string[]): Node[] {
    // A file with tests has its differing units parsed in any case.
    if (this.#excerpts.size === 0 && mayHoldTests(this))
      for (const unit of this.differing) this.#excerpts.set(unit, this.root);
    return [...units].flatMap((unit) => {
      if (!this.#excerpts.has(unit)) this.#excerpts.set(unit, this.excerpt([unit]));
      const root = this.#excerpts.get(unit);
      const nodes = root?.descendantsOfType(types, this.layout.startOf(unit.from), this.layout.startOf(unit.to)) ?? [];
      return nodes.filter(({ startPosition }) => this.layout.unitAt(startPosition.row) === unit);
    });
  }

  /** The nodes of these types, in the units that have one of these lines. */
  nodesAround(lines: number[], types: string[]): Node[] {
    return this.#parse ? this.nodesIn(new Set(lines.map((line) => this.layout.unitAt(line - 1))), types) : [];
  }

  /** The numbers of the lines that hold this text. */
  linesWith(text: string): number[] {
    this.#lineAt ??= lineFinder(this.text);
    const lines: number[] = [];
    for (let at = text ? this.text.indexOf(text) : -1; at >= 0; at = this.text.indexOf(text, at + text.length))
      lines.push(this.#lineAt(at));
    return lines;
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

  /** The nodes of these types that have a changed line. With a clue, a unit whose changed lines lack it may be left out. */
  changedNodes(types: string[], clue?: Clue): Node[] {
    if (!this.#parse || this.changed.length === 0 || clue?.test(this.changedText) === false) return [];
    if (mayHoldTests(this)) return this.root?.descendantsOfType(types).filter((node) => this.touches(node)) ?? [];
    const units = [...this.#changedByUnit].filter(
      ([, lines]) => clue?.test(lines.map((line) => this.line(line)).join('\n')) !== false,
    );
    return this.nodesIn(
      units.map(([unit]) => unit),
      types,
    ).filter((node) => this.touches(node));
  }

  /** The changed lines of the units whose whole text has the clue. */
  changedWhere(clue: Clue): number[] {
    return [...this.#changedByUnit].flatMap(([unit, lines]) => (clue.test(this.layout.textOf(unit)) ? lines : []));
  }

  get #changedByUnit(): Map<Unit, number[]> {
    this.#changedUnits ??= groupBy(this.changed, (line) => this.layout.unitAt(line - 1));
    return this.#changedUnits;
  }
}
