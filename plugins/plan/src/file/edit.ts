// Edits that change only their own lines. Each is read back before it counts.
import { isDeepStrictEqual } from 'node:util';
import { KeelsonError } from '@keelson/plugin-kit';
import { editJsonc } from '@keelson/workspace';
import { stringify } from 'yaml';
import { messages } from '../messages.ts';
import { type Entry, parseSheet, type Sheet, withoutEnd } from './sheet.ts';

type Fields = Entry['fields'];

const rendered = (value: unknown, column: number): string[] =>
  stringify(value, { lineWidth: 0, blockQuote: false, doubleQuotedMinMultiLineLength: Infinity })
    .trimEnd()
    .split('\n')
    .map((line) => ' '.repeat(column) + line);

/** Replaces `count` lines. New lines take the file's line end, and a last line without one stays so. */
function spliced(lines: string[], at: number, count: number, added: string[]): string[] {
  const end = /\r\n|\n|\r/.exec(lines[0] ?? '')?.[0] ?? '\n';
  const final = lines.at(-1);
  const isOpen = final !== undefined && final === withoutEnd(final);
  const closed = isOpen ? lines.with(-1, final + end) : lines;
  const result = closed.toSpliced(at, count, ...added.map((line) => line + end));
  return isOpen && added.length > 0 ? result.with(-1, withoutEnd(result.at(-1) ?? '')) : result;
}

function confirmed(sheet: Sheet, line: number, expected: Fields[], edit: () => string): Sheet {
  const meant = (all: Fields[]): unknown => JSON.parse(JSON.stringify(all));
  try {
    const next = parseSheet(edit(), sheet.file);
    if (isDeepStrictEqual(meant(next.entries.map(({ fields }) => fields)), meant(expected))) return next;
  } catch {
    // Worded below.
  }
  throw new KeelsonError(messages.cannotEdit({ file: sheet.file, line: line + 1 }));
}

const fieldsOf = ({ entries }: Sheet): Fields[] => entries.map(({ fields }) => fields);

/** JSON is YAML too, and some tools write it. */
function inJson(sheet: Sheet, entry: Entry, rest: (number | string)[], value: unknown): string {
  return editJsonc(sheet.lines.join(''), [...(entry.group ? [entry.group] : []), ...rest], value);
}

export function withEntry(sheet: Sheet, fields: Fields & { id: string }): Sheet {
  const { lines, entries } = sheet;
  const last = entries.at(-1);
  const { id, ...rest } = fields;
  if (last?.form === 'alone') {
    const listed = lines.map((line, at) =>
      at < last.first || at > last.last ? line : `${at === last.first ? '- ' : '  '}${line}`,
    );
    return withEntry(
      confirmed(sheet, last.first, fieldsOf(sheet), () => listed.join('')),
      fields,
    );
  }
  return confirmed(sheet, last?.last ?? 0, [...fieldsOf(sheet), last?.form === 'keyed' ? rest : fields], () => {
    if (last?.form === 'inline') return inJson(sheet, last, [-1], fields);
    if (last) {
      const gap = entries.length > 1 && lines[last.first - 1]?.trim() === '' ? [''] : [];
      const added = rendered(last.form === 'keyed' ? { [id]: rest } : [fields], last.column);
      return spliced(lines, last.last + 1, 0, [...gap, ...added]).join('');
    }
    const at = lines.findLastIndex((line) => /^( *[\w-]+:)?\s*(\[\s*\]|\{\s*\})\s*$|^ *[\w-]+:\s*$/.test(line));
    if (at < 0) return spliced(lines, lines.length, 0, rendered([fields], 0)).join('');
    const key = /^ *[\w-]+:/.exec(lines[at] ?? '')?.[0];
    return spliced(lines, at, 1, key ? [key, ...rendered([fields], key.search(/\S/) + 2)] : rendered([fields], 0)).join(
      '',
    );
  });
}

export function withoutEntry(sheet: Sheet, ...indexes: number[]): Sheet {
  const going = sheet.entries.flatMap((entry, index) => (indexes.includes(index) ? { entry, index } : [])).reverse();
  if (!going[0]) return sheet;
  const kept = fieldsOf(sheet).filter((_, index) => !indexes.includes(index));
  if (kept.length === 0) return { ...sheet, lines: [], entries: [] };
  const without = (lines: string[], { entry, index }: (typeof going)[number]): string[] => {
    if (entry.form === 'inline') return [inJson({ ...sheet, lines }, entry, [index], undefined)];
    const isBlank = (at: number): boolean => lines[at]?.trim() === '';
    const gap = isBlank(entry.last + 1) && (entry.first === 0 || isBlank(entry.first - 1)) ? 1 : 0;
    return lines.toSpliced(entry.first, entry.last - entry.first + 1 + gap);
  };
  return confirmed(sheet, going[0].entry.first, kept, () => going.reduce(without, sheet.lines).join(''));
}

export const withFields = (sheet: Sheet, index: number, fields: Fields): Sheet =>
  Object.entries(fields).reduce((edited, [name, value]) => withField(edited, index, name, value), sheet);

function withField(sheet: Sheet, index: number, name: string, value: unknown): Sheet {
  const { lines } = sheet;
  const entry = sheet.entries[index];
  if (!entry || isDeepStrictEqual(entry.fields[name], value)) return sheet;
  const fields = { ...entry.fields, [name]: value };
  return confirmed(sheet, entry.first, fieldsOf(sheet).with(index, fields), () => {
    if (entry.form === 'inline') return inJson(sheet, entry, [index, name], value);
    const [sibling] = entry.places.values();
    if (!sibling) {
      const whole = rendered(entry.form === 'keyed' ? { [entry.id]: fields } : [fields], entry.column);
      return spliced(lines, entry.first, entry.last - entry.first + 1, whole).join('');
    }
    const place = entry.places.get(name);
    const [head = '', ...tail] = rendered({ [name]: value }, sibling.column);
    if (!place) return spliced(lines, entry.last + 1, 0, [head, ...tail]).join('');
    const old = withoutEnd(lines[place.first] ?? '');
    const lead = /^\s*(- +)*/.exec(old)?.[0];
    const comment = /:\s*(?:"[^"]*"|'[^']*'|[^\s"'#]*)(\s+#.*)$/.exec(old)?.[1] ?? '';
    const line = `${lead}${head.trimStart()}${comment}`;
    return spliced(lines, place.first, place.last - place.first + 1, [line, ...tail]).join('');
  });
}
