// Compiling a language's patterns whole takes longer than starting Node, and every prompt is a new process. Nearly all
// their alternatives need a word that the prompt lacks, so those are cut out first. The matches stay the same.

/** A run of plain characters, an escape, a class, a group's opening, a quantifier, or any other character. */
const TOKEN = /[a-z '\u00a4-\uffff]+(?![?*+{])|\\.|\[(?:\\.|[^\]])*\]|\((?:\?<?[:=!])?|(?:[?*+]|\{[\d,]+\})\??|./g;

/** After this many texts, as in a batch, the whole pattern is cheaper. */
const MOST_PRUNINGS = 8;

const isWord = (token: string): boolean => (token >= 'a' && token < '{') || token >= '\u00a4' || token[0] === ' ';

/** The command's bundle is ASCII, so there a raw template holds escapes in place of its other characters. */
const withoutEscapes = (source: string): string =>
  source.replace(/(?:\\u[\da-f]{4})+/gi, (run) => JSON.parse(`"${run}"`));

/** The pattern without the parts that cannot match in `text`. Undefined when nothing is left. */
export function pruned(tokens: string[], text: string): string | undefined {
  let at = 0;
  const skipSequence = (): void => {
    for (let depth = 0; at < tokens.length; at++) {
      const first = tokens[at]?.[0];
      if (first === '(') depth++;
      else if (first === ')' ? depth-- === 0 : first === '|' && depth === 0) return;
    }
  };
  const sequence = (): string | undefined => {
    let source = '';
    for (let token = tokens[at]; token !== undefined && token !== '|' && token !== ')'; token = tokens[at]) {
      at++;
      let part: string | undefined = token;
      if (token[0] === '(') {
        const inner = alternatives();
        at++;
        part = inner === undefined ? (token.endsWith('!') ? '' : undefined) : `${token}${inner})`;
      } else if (isWord(token) && !text.includes(token)) part = undefined;
      const quantifier = '?*+{'.includes(tokens[at]?.[0] ?? '|') ? (tokens[at++] ?? '') : '';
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
    while (tokens[at] === '|') {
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
  #tokens?: string[];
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
    this.#tokens ??= withoutEscapes(this.source).match(TOKEN) ?? [];
    const source = pruned(this.#tokens, text);
    return source === undefined ? undefined : new RegExp(source);
  }

  exec(text: string): RegExpExecArray | null {
    return this.#for(text)?.exec(text) ?? null;
  }

  test(text: string): boolean {
    return this.exec(text) !== null;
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
