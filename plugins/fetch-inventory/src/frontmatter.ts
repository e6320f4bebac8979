// Hosts accept frontmatter that is not valid YAML (an unquoted colon is common), so a YAML parser would lose
// definitions that work. Only top-level text fields are read.

export interface Document {
  fields: Map<string, string>;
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
  if (!opening) return { fields: new Map(), body: text, unclosed: false };
  const rest = text.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  return {
    fields: fieldsOf(rest.slice(0, closing?.index)),
    body: closing ? rest.slice(closing.index + closing[0].length) : '',
    unclosed: !closing,
  };
}

function fieldsOf(yaml: string): Map<string, string> {
  const raw = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of yaml.split('\n')) {
    const [, key, value = ''] = FIELD.exec(line) ?? [];
    if (key) {
      lines = [value];
      if (!raw.has(key.toLowerCase())) raw.set(key.toLowerCase(), lines);
    } else if (!line.startsWith('#')) lines.push(line);
  }
  return new Map([...raw].map(([key, value]) => [key, scalarOf(value).replace(/\s+/g, ' ').trim()]));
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
