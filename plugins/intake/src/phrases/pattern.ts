// Compiling a language's patterns whole takes longer than starting Node, and every prompt is a new process. Nearly all
// their alternatives need a word that the prompt lacks, so those are cut out first. The matches stay the same.

/** A run of plain characters, an escape, a class, a group's opening, a quantifier, or any other character. */
const TOKEN = /[a-z '\u00a4-\uffff]+(?![?*+{])|\\.|\[(?:\\.|[^\]])*\]|\((?:\?<?[:=!])?|(?:[?*+]|\{[\d,]+\})\??|./y;

const ATOM = String.raw`[^()|\\[]|\\.|\[(?:\\.|[^\]\\])*\]`;
/** The rest of an alternative, as far as a group that has groups inside. One native match is far cheaper than its tokens. */
const REST = new RegExp(String.raw`(?:${ATOM}|\((?:${ATOM}|\|)*\))*`, 'y');

/** After this many texts, as in a batch, the whole pattern is cheaper. */
const MOST_PRUNINGS = 8;

const isWord = (token: string): boolean => (token >= 'a' && token < '{') || token >= '\u00a4' || token[0] === ' ';

/** The command's bundle is ASCII, so there a raw template holds escapes in place of its other characters. */
const withoutEscapes = (source: string): string =>
  source.includes('\\u')
    ? JSON.parse(`"${source.replace(/\\(?:\\|(?!u))|"/g, (mark) => JSON.stringify(mark).slice(1, -1))}"`)
    : source;

/** The pattern without the parts that cannot match in `text`. Undefined when nothing is left. */
function pruned(pattern: string, text: string): string | undefined {
  let at = 0;
  const take = (): string => {
    const start = at;
    TOKEN.lastIndex = at;
    TOKEN.test(pattern);
    at = TOKEN.lastIndex;
    return pattern.slice(start, at);
  };
  const skipSequence = (): void => {
    for (let depth = 0; ; at++) {
      REST.lastIndex = at;
      REST.test(pattern);
      at = REST.lastIndex;
      const next = pattern[at];
      if (next === '(') depth++;
      else if (next === undefined || (next === ')' ? depth-- === 0 : depth === 0)) return;
    }
  };
  const sequence = (): string | undefined => {
    let source = '';
    while (at < pattern.length && pattern[at] !== '|' && pattern[at] !== ')') {
      const token = take();
      let part: string | undefined = token;
      if (token[0] === '(') {
        const inner = alternatives();
        at++;
        part = inner === undefined ? (token.endsWith('!') ? '' : undefined) : `${token}${inner})`;
      } else if (isWord(token) && !text.includes(token)) part = undefined;
      const quantifier = '?*+{'.includes(pattern[at] ?? '|') ? take() : '';
      if (part !== undefined) source += part + quantifier;
      else if (quantifier[0] !== '?' && quantifier[0] !== '*' && quantifier[1] !== '0') {
        skipSequence();
        return undefined;
      }
    }
    return source;
  };
  const alternatives = (): string | undefined => {
    let source = sequence();
    while (pattern[at] === '|') {
      at++;
      const next = sequence();
      if (next !== undefined) source = source === undefined ? next : `${source}|${next}`;
    }
    return source;
  };
  return alternatives();
}

/** A regular expression with no flags or backreferences. */
export class Pattern {
  readonly source: string;
  #unescaped?: string;
  #whole?: RegExp;
  #uses = 0;

  constructor(source: string) {
    this.source = source;
  }

  #for(text: string): RegExp | undefined {
    if (++this.#uses > MOST_PRUNINGS) {
      this.#whole ??= new RegExp(this.source);
      return this.#whole;
    }
    this.#unescaped ??= withoutEscapes(this.source);
    const source = pruned(this.#unescaped, text);
    return source === undefined ? undefined : new RegExp(source);
  }

  exec(text: string): RegExpExecArray | null {
    return this.#for(text)?.exec(text) ?? null;
  }

  test(text: string): boolean {
    return this.exec(text) !== null;
  }

  all(text: string): string[] {
    const pattern = this.#for(text);
    return (pattern?.test(text) && text.match(new RegExp(pattern, 'g'))) || [];
  }

  replaceAll(text: string, replacement: string): string {
    const pattern = this.#for(text);
    return pattern?.test(text) ? text.replace(new RegExp(pattern, 'g'), replacement) : text;
  }

  /** `text` without the match at its start. */
  strip(text: string): string {
    return text.slice(this.exec(text)?.[0].length ?? 0);
  }
}
