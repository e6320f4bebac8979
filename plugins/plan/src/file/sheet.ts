// A prd.yml or mutables.yml as entries, each with the lines that it stands on.
import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import { type Document, isMap, isScalar, isSeq, LineCounter, type Node, parseAllDocuments, type YAMLMap } from 'yaml';
import { messages } from '../messages.ts';
import { repaired } from './repair.ts';

/** Indexes into `Sheet.lines`, both included. */
export interface Span {
  first: number;
  last: number;
}

export interface Entry extends Span {
  id: string;
  fields: Record<string, unknown>;
  /** The column of its dash, or of its id where ids are keys. */
  column: number;
  form: 'listed' | 'keyed' | 'alone' | 'inline';
  /** Where each field stands. Empty when the entry is not written one field a line. */
  places: Map<string, Span & { column: number }>;
  /** The key that its list stands under. */
  group?: string;
}

export interface Sheet {
  file: string;
  /** Each with its own line end. */
  lines: string[];
  entries: Entry[];
  /** The numbers of the lines that are not valid YAML, and were read as the text that they plainly are. */
  lenient: number[];
}

const ID_KEYS = ['id', 'mutable_id', 'key', 'name'];
const ENTRY_KEYS = [...ID_KEYS, 'subject', 'title', 'claim', 'status', 'task'];
const LIST_KEY = /^(items|prd|tasks|todos?|mutables|unknowns|entries)$/i;

export const withoutEnd = (line: string): string => line.replace(/\r?\n$|\r$/, '');

/** One command reads a file before its edit, for it and after it, and parsing is most of its time. */
const latest = new Map<string, { text: string; sheet: Sheet }>();

export function parseSheet(text: string, file: string): Sheet {
  const known = latest.get(file);
  const sheet = known?.text === text ? known.sheet : parse(text, file);
  latest.set(file, { text, sheet });
  return sheet;
}

function parse(text: string, file: string): Sheet {
  const lines = text === '' ? [] : text.split(/(?<=\n|\r(?!\n))/);
  const bare = lines.map(withoutEnd);
  const conflict = bare.findIndex((line) => /^(<{7}|>{7})( |$)/.test(line));
  if (conflict >= 0) throw new KeelsonError(messages.conflict({ file, line: conflict + 1 }));
  try {
    return { file, lines, entries: entriesIn(bare, file), lenient: [] };
  } catch {
    const mended = repaired(bare);
    const lenient = mended.flatMap((line, at) => (line !== bare[at] && line !== '' ? at + 1 : []));
    const entries = entriesIn(mended, file);
    // A value that was folded onto its first line still owns the lines that it came from.
    const isFolded = (at: number): boolean => mended[at] === '' && /^\s+\S/.test(bare[at] ?? '');
    for (const span of entries.flatMap((entry) => [entry, ...entry.places.values()])) {
      for (let at = span.last + 1; mended[at]?.trim() === ''; at++) if (isFolded(at)) span.last = at;
    }
    return { file, lines, entries, lenient };
  }
}

function entriesIn(lines: string[], file: string): Entry[] {
  const source = lines.join('\n');
  const lineCounter = new LineCounter();
  const place = (offset: number): { line: number; column: number } => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: line - 1, column: col - 1 };
  };
  const lastLineOf = (node: unknown): number => {
    const inner = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
    if (inner) return lastLineOf(inner.value ?? inner.key);
    if (isSeq(node) && !node.flow) return lastLineOf(node.items.at(-1));
    let end = (node as Node).range?.[1] ?? 0;
    while (end > 1 && /\s/.test(source.charAt(end - 1))) end--;
    return place(end - 1).line;
  };
  const startOf = (node: unknown): number => (node as Node).range?.[0] ?? 0;

  const entryOf = (node: Node, document: Document, form: Entry['form'], group?: string, key?: Node): Entry => {
    const opening = form === 'listed' ? source.lastIndexOf('-', startOf(node) - 1) : startOf(key ?? node);
    const { line: first, column } = place(opening);
    const entry: Entry = { id: '', fields: {}, first, last: lastLineOf(node), column, form, group, places: new Map() };
    let value: unknown;
    try {
      value = node.toJS(document);
    } catch (error) {
      throw new KeelsonError(messages.badYaml({ file, line: first + 1, cause: causeOf(error) }));
    }
    // Without a plain space after its colon, `id:name` is valid YAML for a sentence.
    if (isSeq(node) || (isScalar(node) && /^id:/.test(node.source ?? '')))
      throw new KeelsonError(messages.noEntries({ file, line: first + 1 }));
    entry.fields = isScalar(node) ? { subject: node.source } : (value as Entry['fields']);
    for (const pair of isMap(node) ? node.items : []) {
      const name = String(pair.key);
      const at = place(startOf(pair.key));
      const differs = isScalar(pair.value) && pair.value.value !== entry.fields[name];
      if (differs && (name === 'id' || name === 'status')) {
        throw new KeelsonError(messages.fieldTwice({ file, line: at.line + 1, field: name }));
      }
      // As written: `007` and `1.10` are names here.
      if (isScalar(pair.value) && pair.value.value !== null && ID_KEYS.includes(name)) {
        entry.fields[name] = pair.value.source;
      }
      const last = Math.max(at.line, lastLineOf(pair.value ?? pair.key));
      if (!(node as YAMLMap).flow) entry.places.set(name, { first: at.line, last, column: at.column });
    }
    const named = ID_KEYS.map((name) => entry.fields[name]).find((each) => typeof each === 'string' && each !== '');
    entry.id = String(
      named ?? key ?? slugOf(String(entry.fields.subject ?? entry.fields.title ?? entry.fields.claim ?? '')),
    );
    return entry;
  };

  const isEntry = (node: unknown): node is YAMLMap => isMap(node) && ENTRY_KEYS.some((key) => node.has(key));
  const collect = (node: unknown, document: Document, group?: string): Entry[] => {
    if (isSeq(node)) {
      if (group !== undefined && !LIST_KEY.test(group) && !node.items.some(isEntry)) return [];
      const filled = (node.items as Node[]).filter((item) => !isBlank(item));
      return filled.flatMap((item) => {
        const inner = isMap(item) && !item.has('id') && !item.has('status') ? nested(item, document) : [];
        return inner.length > 0 ? inner : entryOf(item, document, node.flow ? 'inline' : 'listed', group);
      });
    }
    if (!isMap(node)) return [];
    const inner = nested(node, document);
    return inner.length === 0 && group === undefined && node.has('id') ? [entryOf(node, document, 'alone')] : inner;
  };
  const nested = (map: YAMLMap, document: Document): Entry[] =>
    map.items.flatMap(({ key, value }) => {
      const inner = collect(value, document, String(key));
      const isKeyed = inner.length === 0 && isMap(value) && ['status', 'subject', 'claim'].some((k) => value.has(k));
      return isKeyed ? entryOf(value, document, map.flow ? 'inline' : 'keyed', undefined, key as Node) : inner;
    });

  return parseAllDocuments(source, { lineCounter, prettyErrors: false, uniqueKeys: false }).flatMap((document) => {
    const [error] = document.errors;
    if (error) {
      const at = place(error.pos[0]).line;
      const worded = /^\s*(- +)?[\w.-]+:( |$)/.test(lines[at] ?? '') ? messages.badYaml : messages.strayLine;
      throw new KeelsonError(worded({ file, line: at + 1, cause: error.message }));
    }
    const entries = collect(document.contents, document);
    if (entries.length > 0 || saysEmpty(document.contents)) return entries;
    throw new KeelsonError(messages.noEntries({ file, line: place(startOf(document.contents)).line + 1 }));
  });
}

const isBlank = (node: unknown): boolean =>
  isSeq(node) || isMap(node) ? node.items.length === 0 : !node || (isScalar(node) && (node.value ?? '') === '');

/** Only a file that plainly holds nothing is empty: `[]`, or `items: []` beside a title. */
function saysEmpty(root: unknown): boolean {
  if (isSeq(root)) return root.items.every(isBlank);
  if (!isMap(root)) return isBlank(root);
  const lists = root.items.filter(({ key }) => LIST_KEY.test(String(key)));
  return (lists.length > 0 ? lists : root.items).every(({ value }) => saysEmpty(value));
}

export const slugOf = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 6).join('-').slice(0, 60) || 'item';
