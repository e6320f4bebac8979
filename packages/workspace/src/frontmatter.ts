// Hosts accept frontmatter that is not valid YAML (an unquoted colon is common), so a YAML parser would lose
// definitions that work.

/** The lines of each field, by its name in lower case. The first is what follows the colon. */
export type Written = Map<string, string[]>;

export interface Document {
  /** Each field as one line of prose. */
  fields: Map<string, string>;
  written: Written;
  body: string;
  /** The frontmatter opens and never ends. */
  unclosed: boolean;
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const FIELD = /^["']?([\w-]+)["']?[ \t]*:(?:\s+(.*))?$/;
const ESCAPE = /\\(?:u([\da-f]{4})|(.))/gi;

export function splitFrontmatter(source: string): Document {
  const text = source.replace(/\r\n?/g, '\n');
  const opening = OPENING.exec(text);
  if (!opening) return { fields: new Map(), written: new Map(), body: text, unclosed: false };
  const rest = text.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  const written = writtenIn(rest.slice(0, closing?.index).split('\n'));
  return {
    fields: new Map([...written].map(([key, value]) => [key, scalarOf(value).replace(/\s+/g, ' ').trim()])),
    written,
    body: closing ? rest.slice(closing.index + closing[0].length) : '',
    unclosed: !closing,
  };
}

function writtenIn(yaml: string[]): Written {
  const raw = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of yaml) {
    const [, key, value = ''] = FIELD.exec(line) ?? [];
    if (key) {
      lines = [value];
      if (!raw.has(key.toLowerCase())) raw.set(key.toLowerCase(), lines);
    } else if (!line.startsWith('#')) lines.push(line);
  }
  return raw;
}

function scalarOf([first = '', ...rest]: string[]): string {
  if (/^[|>][+\d-]{0,2}\s*(?:#.*)?$/.test(first)) return rest.join(' ');
  const text = [first, ...rest].join('\n').trim();
  const double = /^"((?:[^"\\]|\\[\s\S])*)"(?:\s+#.*)?$/.exec(text)?.[1];
  if (double !== undefined) return double.replace(/\\\n\s*/g, '').replace(ESCAPE, unescaped);
  const single = /^'((?:[^']|'')*)'(?:\s+#.*)?$/.exec(text)?.[1];
  return single?.replaceAll("''", "'") ?? text.replace(/[ \t]# .*$/, '');
}

function unescaped(_: string, code: string | undefined, character: string): string {
  return code ? String.fromCharCode(Number.parseInt(code, 16)) : /[nrt]/.test(character) ? ' ' : character;
}

function dedent(lines: string[]): string[] {
  const depth = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(depth));
}

const ESCAPED: Record<string, string> = { n: '\n', t: '\t', '"': '"', '\\': '\\' };

/** A command or a pattern, where spaces count. A backslash that escapes nothing is kept, as in `"\bvar\b"`. */
export function exactText([first = '', ...rest]: string[] = []): string {
  if (/^[|>][+\d-]{0,2}\s*$/.test(first))
    return dedent(rest)
      .join(first.startsWith('|') ? '\n' : ' ')
      .trim();
  const text = [first, ...rest]
    .map((line) => line.trim())
    .join(' ')
    .trim();
  const double = /^"((?:[^"\\]|\\.)*)"(?:\s+#.*)?$/s.exec(text)?.[1];
  if (double !== undefined) return double.replace(/\\([nt"\\])/g, (whole, letter: string) => ESCAPED[letter] ?? whole);
  const single = /^'((?:[^']|'')*)'(?:\s+#.*)?$/.exec(text)?.[1];
  return single?.replaceAll("''", "'") ?? text.replace(/[ \t]+# [^'"]*$/, '');
}

/** The value that `exactText` reads back, and that is valid YAML too. */
export const quotedText = (text: string): string =>
  /^[a-z][\w ./,()'=-]*[\w./)]$/i.test(text) ? text : JSON.stringify(text.replace(/[^\P{Cc}\n\t]/gu, ''));

/** Splits at commas that are in no quotes, braces or brackets. */
const PIECE = /\s*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(?:\{[^{}]*\}|\([^()]*\)|[^,])+)/g;
const piecesOf = (text: string): string[] => [...text.matchAll(PIECE)].map(([, piece = '']) => exactText([piece]));

/** A list however it is written: one item a line, in brackets, or with commas between the items. */
export function listOf(lines: string[] = []): string[] {
  const kept = lines
    .map((line) => line.replace(/(^|\s)#(\s.*)?$/, '').trim())
    .filter((line) => !/^[|>]?-?$/.test(line));
  const joined = kept.join(' ');
  if (/^\[.*\]$/.test(joined)) return piecesOf(joined.slice(1, -1)).filter(Boolean);
  const items = kept.flatMap((line) => (line.startsWith('- ') ? exactText([line.slice(2)]) : piecesOf(line)));
  return items.flatMap(piecesOf).filter((item) => item && item !== 'null' && item !== '~');
}

/** The fields within a field, as an indented block or in braces. */
export function nestedIn([first = '', ...rest]: string[] = []): Written {
  const inBraces = /^\{(.*)\}$/.exec([first, ...rest].join(' ').trim())?.[1];
  if (inBraces === undefined) return writtenIn(dedent(rest));
  return writtenIn(
    (inBraces.match(/(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^,])+/g) ?? []).map((pair) => pair.trim().replace(':', ': ')),
  );
}
