// Puts a field that slipped left or right back under its entry's id. Every line keeps its number.

const OPENING = /^( *)(- +)id:/;
const FIELD = /^ *([\w.-]+):(?: +(.*))?$/;
/** In a wrapped list, or indented too far, any other name might belong to something else. */
const KNOWN =
  /^(subject|status|description|effort|category|route_\w+|load|failure_modes|authorization|blocking|blockedBy|mutables|acceptance|edge_cases|claim|witness_\w+)$/;

export function aligned(lines: string[]): string[] {
  let entry: { dash: number; column: number; names: Set<string> } | undefined;
  /** The field that the following lines belong to, as it was written. */
  let field = { indent: 0, shift: 0, takesLines: false };

  return lines.map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === '#') return line;
    const [, margin, dash = ''] = OPENING.exec(line) ?? [];
    if (margin !== undefined && (!entry || indent <= entry.dash)) {
      entry = { dash: indent, column: indent + dash.length, names: new Set(['id']) };
      field = { indent: entry.column, shift: 0, takesLines: false };
      return line;
    }
    if (!entry) return line;
    const [, name, value = ''] = FIELD.exec(line) ?? [];
    const isInside = indent > field.indent || (indent === field.indent && /^- (?![\w.-]+:)/.test(line.slice(indent)));
    if (isInside && (field.takesLines || !name || !KNOWN.test(name))) return moved(line, field.shift);

    const belongs = name !== undefined && (indent === entry.column || KNOWN.test(name) || entry.dash === 0);
    if (!name || !belongs || (indent !== entry.column && entry.names.has(name))) {
      if (indent <= entry.dash) entry = undefined;
      return line;
    }
    entry.names.add(name);
    field = {
      indent,
      shift: entry.column - indent,
      takesLines: /^([|>#[{].*|["'].*[^"'\s]\s*|\s*)$/.test(value) && !/^\[.*\]\s*$/.test(value),
    };
    return moved(line, field.shift);
  });
}

const moved = (line: string, shift: number): string =>
  ' '.repeat(Math.max(line.search(/\S/) + shift, 0)) + line.trimStart();
