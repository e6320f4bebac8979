// Splits a file into its declarations without a parse, so that the parser can be given only those that matter.
// Indentation proposes the split, and the parser has the last word.
import type { Grammar } from '@keelson/syntax';
import { longLiterals, withoutLiterals } from './literals.ts';

/** Lines from 0. `to` is the first that is left out. */
export interface Stretch {
  from: number;
  to: number;
}

/** A statement of a file, a class or a suite, with the comments and decorators above it. */
export interface Unit extends Stretch {
  /** Where the statement itself starts. */
  head: number;
  holder: Unit | undefined;
}

const CONTINUES = /[)\]}{.?:|&>,=+*]|(?:else|elif|except|finally|catch|where|extends|implements|throws)\b/y;
const LEADS = /\/[/*]|#(?![a-zA-Z_]\w*[ (:;])|@/y;
const COMMENT = /\/[/*]|#(?!!?\[)/y;
const HOLDS_UNITS =
  /(?:(?:export|default|declare|abstract|public|protected|private|static|final|unsafe|pub(?:\(\w+\))?) )*(?:class|interface|namespace|impl|trait|mod)\b(?! *[=.(:])|(?:test\.|var _ = )?(?:[dD]escribe|[cC]ontext|suite|When)(?:\.\w+)*\(/y;
/** A function, a loop or a condition is a suite too, if tests are declared in it. */
const MAY_WRAP_TESTS =
  /(?:export )?(?:default )?(?:async )?(?:function|const|for|if|module\.exports)\b|\S*\.forEach\(|\[/y;
const DECLARES_TEST = /^\s+(?:describe|it|test)[\w.]*\(["'`]/m;
const OPENS_BODY = /[{:]\s*$/;
const CLOSER = /[)\]}]/y;
const OPENER = '{([';
const UNFINISHED = ',=+\\&|?.';
/** A line that is blank, or starts within a string or a comment. */
const NO_DEPTH = -1;

export class Layout {
  /** The whole file. It has no parts where its layout cannot be trusted. */
  readonly file: Unit;
  readonly #text: string;
  readonly #lines: string[];
  readonly #grammar: Grammar | undefined;
  readonly #starts: Int32Array;
  readonly #depths: Int32Array;
  readonly #parts = new Map<Unit, Unit[]>();

  constructor(text: string, lines: string[], grammar: Grammar | undefined) {
    this.#text = text;
    this.#lines = lines;
    this.#grammar = grammar;
    this.#starts = new Int32Array(lines.length + 1);
    this.#depths = new Int32Array(lines.length);
    this.file = { from: 0, head: 0, to: lines.length, holder: undefined };
    const literals = grammar && longLiterals(text, grammar);
    measure(lines, literals ?? [], this.#starts, this.#depths);
    this.#parts.set(this.file, literals ? this.#split(this.file, this.file) : []);
  }

  startOf(line: number): number {
    return this.#starts[line] as number;
  }

  textOf({ from, to }: Stretch): string {
    return this.#text.slice(this.startOf(from), this.startOf(to) - 1);
  }

  /** The lines of the statement that are not indented within it. */
  outerLines({ head, to }: Unit): string[] {
    return this.#lines.slice(head, to).filter((_, at) => this.#depths[head + at] === this.#depths[head]);
  }

  /** The members of a class or a suite. Anything else has none. */
  partsOf(unit: Unit): Unit[] {
    const parts = this.#parts.get(unit) ?? this.#split(unit, this.#bodyOf(unit));
    this.#parts.set(unit, parts);
    return parts;
  }

  /** The smallest unit that has this line. */
  unitAt(line: number, within = this.file): Unit {
    const parts = this.partsOf(within);
    let [low, high] = [0, parts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((parts[middle] as Unit).to <= line) low = middle + 1;
      else high = middle;
    }
    const part = parts[low];
    return part && part.from <= line ? this.unitAt(line, part) : within;
  }

  /** What stands before and after the parts of a unit. For one without parts, that is all of it. */
  shellOf(unit: Unit): Stretch[] {
    const [first, last] = [this.partsOf(unit)[0], this.partsOf(unit).at(-1)];
    if (!first || !last) return [unit];
    return [
      { from: unit.from, to: first.from },
      { from: last.to, to: unit.to },
    ].filter(({ from, to }) => from < to);
  }

  #startsWith(pattern: RegExp, line: number): boolean {
    pattern.lastIndex = this.startOf(line) + (this.#depths[line] as number);
    return pattern.test(this.#text);
  }

  #bodyOf(unit: Unit): Stretch | undefined {
    const { head, to } = unit;
    const wrapsTests = (): boolean => this.#startsWith(MAY_WRAP_TESTS, head) && DECLARES_TEST.test(this.textOf(unit));
    if (!this.#startsWith(HOLDS_UNITS, head) && !wrapsTests()) return undefined;
    const outer: number[] = [];
    for (let line = head; line < to; line++) if (this.#depths[line] === this.#depths[head]) outer.push(line);
    const closer = this.#lines[outer.at(-1) ?? head]?.trimStart().startsWith('}') ? outer.pop() : undefined;
    const opener = outer.at(-1) ?? head;
    const opening = OPENS_BODY.exec(this.#lines[opener] ?? '')?.[0];
    return opening?.startsWith(closer ? '{' : ':') ? { from: opener + 1, to: closer ?? to } : undefined;
  }

  #split(holder: Unit, body: Stretch | undefined): Unit[] {
    const units: Unit[] = [];
    const doubted = new Set<Unit>();
    let unit: Unit | undefined;
    let [level, above, isLed, isOpen] = [NO_DEPTH, -1, false, false];
    for (let line = body?.from ?? 0; body && line < body.to; line++) {
      const depth = this.#depths[line] as number;
      if (depth === NO_DEPTH) {
        if (unit && this.#lines[line]) unit.to = line + 1;
        continue;
      }
      if (level === NO_DEPTH) level = depth;
      if (depth < level && !this.#startsWith(COMMENT, line)) return [];
      if (depth === level && !this.#startsWith(CONTINUES, line)) {
        if (unit && isOpen) doubted.add(unit);
        if (!unit || !(isLed || this.#endsWith(UNFINISHED, above))) {
          unit = { from: line, head: line, to: line, holder };
          units.push(unit);
        } else if (isLed) unit.head = line;
        isLed = this.#startsWith(LEADS, line);
      }
      if (!unit) return [];
      if (depth === level) {
        if (!isOpen && this.#startsWith(CLOSER, line)) doubted.add(unit);
        isOpen = this.#endsWith(OPENER, line);
      }
      unit.to = line + 1;
      above = line;
    }
    if (unit && isOpen) doubted.add(unit);
    return this.#closed(units, doubted);
  }

  /** Joins a unit that leaves a bracket open with those that follow. Brackets that open and close whole lines need no count. */
  #closed(units: Unit[], doubted: Set<Unit>): Unit[] {
    const closed: Unit[] = [];
    let open = 0;
    for (const unit of units) {
      const last = closed.at(-1);
      if (last && open > 0) last.to = unit.to;
      else closed.push(unit);
      if (open > 0 || doubted.has(unit)) open += openBrackets(this.#grammar, this.textOf(unit));
      if (open < 0) return [];
    }
    return open === 0 ? closed : [];
  }

  #endsWith(characters: string, line: number): boolean {
    const last = this.#lines[line]?.trimEnd().at(-1);
    return last !== undefined && characters.includes(last) && !this.#startsWith(COMMENT, line);
  }
}

function openBrackets(grammar: Grammar | undefined, text: string): number {
  const code = grammar ? withoutLiterals(text, grammar) : text;
  return (code.match(/[{([]/g)?.length ?? 0) - (code.match(/[})\]]/g)?.length ?? 0);
}

function measure(lines: string[], literals: [number, number][], starts: Int32Array, depths: Int32Array): void {
  let [start, next] = [0, 0];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    while (next < literals.length && (literals[next] as [number, number])[1] <= start) next++;
    const isWithin = next < literals.length && (literals[next] as [number, number])[0] < start;
    depths[at] = isWithin ? NO_DEPTH : line.search(/\S/);
    start += line.length + 1;
    starts[at + 1] = start;
  }
}
