// Makes valid YAML of what models write, where the meaning is plain. Every line keeps its number.
import { parseDocument } from 'yaml';
import { aligned } from './align.ts';

const ENTRY = /^( *(?:- +)*)(?:([\w.-]+):(?: +|$))?(.*)$/;
const BLOCK_SCALAR = /^[|>][+\-\d]{0,2}(\s+#.*|\s*)$/;
/** A line like this is never folded into the text above it: an item or its status would be lost. */
const STRUCTURE = /^\s*(- +)?(id|status|blockedBy|mutables|witness_evidence):( |$)/;
const MAY_BREAK = /^[^\p{L}\p{N}]|:(\s|$)/u;

const indentOf = (line: string): number => line.search(/\S/);

export function repaired(given: string[]): string[] {
  const spaced = given.map((line) =>
    line
      .replace(/^[ \t\u00a0]+/, (space) => space.replaceAll('\t', '  ').replaceAll('\u00a0', ' '))
      .replace(/^( *(?:- +)?[\w.-]+:)\u00a0/, '$1 ')
      .replace(/^( *)-(?=id:)/, '$1- ')
      .replace(/^( *(?:- +)?(?:id|status|subject|claim)):(?=\S)/, '$1: ')
      .replace(/^```\w*\s*$/, ''),
  );
  const lines = aligned(spaced);
  const isList = lines.find((line) => /^\s*[^\s#]/.test(line) && !line.startsWith('---'))?.startsWith('- ');
  for (let at = 0; at < lines.length; at++) {
    const [, lead = '', key, value = ''] = ENTRY.exec(lines[at] ?? '') ?? [];
    const inList = lead.includes('-');
    if (value.trim() === '' || value.startsWith('#') || (!key && !inList)) continue;
    // An empty field that slipped to the margin says nothing.
    if (isList && lead === '' && /^(\[\s*\]|null|""|'')\s*$/.test(value)) lines[at] = '';
    const last = lastLineOf(lines, at, key ? lead.length : lead.lastIndexOf('-'), value);
    const rest = lines.slice(at + 1, last + 1);
    const needsQuotes = lines[at] !== '' && !BLOCK_SCALAR.test(value) && !stands(value, rest, !key, given);
    if (needsQuotes && !rest.some((line) => STRUCTURE.test(line))) {
      lines[at] = `${lead}${key ? `${key}: ` : ''}${JSON.stringify(asText([value, ...rest]))}`;
      lines.fill('', at + 1, last + 1);
    }
    at = last;
  }
  return lines;
}

function lastLineOf(lines: string[], first: number, column: number, value: string): number {
  let last = first;
  for (let at = first + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (line.trim() === '') continue;
    const closes = /^[[{]/.test(value) && /^\s*[\]}]\s*$/.test(line);
    if (indentOf(line) <= column && !closes) break;
    last = at;
  }
  return last;
}

function stands(value: string, rest: string[], inList: boolean, file: string[]): boolean {
  if (rest.length === 0 && !MAY_BREAK.test(value)) return true;
  const alias = /^\*(\S+)\s*$/.exec(value)?.[1];
  if (alias) return file.some((line) => line.includes(`&${alias}`));
  const snippet = [`${inList ? '-' : 'key:'} ${value}`, ...rest.map((line) => `  ${line.trim()}`)].join('\n');
  return parseDocument(snippet, { prettyErrors: false }).errors.length === 0 && !value.startsWith('*');
}

function asText(parts: string[]): string {
  const text = parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
  return /^(["']).*\1$/.test(text) && !opensTwice(text) ? text.slice(1, -1) : text;
}

/** `"a" or "b"` is two quotations, while `"say "hi" twice"` is one. */
const opensTwice = (text: string): boolean => /^"[^"]*[^"\s]"\s|^'[^']*[^'\s]'\s/.test(text);
