// Code as tokens, so that layout, comments and the style of quotes make no difference.
import type { Node } from '@keelson/syntax';
import { once } from '../once.ts';

/** A string is one token, which starts with `"`. */
export type Term = string[];

const STRINGS = [
  ...['string', 'template_string', 'regex', 'string_literal', 'raw_string_literal', 'interpreted_string_literal'],
  ...['char_literal', 'character_literal', 'rune_literal', 'jsx_text'],
];
export const COMMENTS = ['comment', 'line_comment', 'block_comment'];

const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);
/** Formatters add and remove these. */
const LAYOUT = new Set(['(', ')', ',', ';', '\\']);

const ATOMS = [...STRINGS, ...COMMENTS];
const TOKEN =
  /[\p{L}_$][\p{L}\p{N}_$]*|(?:\d[\d_]*\.\d+|\d|(?<![\w.)\]])\.\d)(?:[eE][+-]\d|\w)*|[=!]==?|[<>:]=|&&|\|\||[=-]>|::|\?\.|\.{3}|\S/gu;

/** The tree says where strings and comments are. What lies between them is simple to split, and far quicker. */
export function termOf(node: Node | null | undefined): Term {
  if (!node) return [];
  const [text, offset] = [node.text, node.startIndex];
  const term: Term = [];
  const addPlain = (plain: string): void => {
    for (const token of plain.match(TOKEN) ?? []) term.push(/^\d/.test(token) ? token.toLowerCase() : token);
  };
  let at = 0;
  for (const atom of /["'`/#<]/.test(text) ? node.descendantsOfType(ATOMS) : []) {
    const start = atom.startIndex - offset;
    if (start < at || !atom.isNamed) continue;
    addPlain(text.slice(at, start));
    at = atom.endIndex - offset;
    const literal = text.slice(start, at).trim();
    if (literal && !COMMENTS.includes(atom.type)) term.push(stringToken(literal));
  }
  addPlain(text.slice(at));
  return term;
}

const stringToken = (literal: string): string =>
  `"${literal
    .replace(/^[a-zA-Z]{0,2}#*("""|'''|["'`])([\s\S]*)\1#*$/, '$2')
    .replace(/\\(["'`])/g, '$1')
    .replace(/\s+/g, ' ')}`;

export const keyOf = once((term: Term): string => term.filter((token) => !LAYOUT.has(token)).join(' '));

const CONSTANTS = /^(true|false|null|nil|undefined|True|False|None|NaN)$/;
export const isLiteral = (token: string): boolean => /^("|\.?\d)/.test(token) || CONSTANTS.test(token);
export const isName = (token: string): boolean => /^[\p{L}_$#][\p{L}\p{N}_$]*$/u.test(token) && !CONSTANTS.test(token);

/** Whether it is written out in full, with no variable or call. The keys of an object are no variables. */
export const isValue = (term: Term): boolean =>
  term.length > 0 &&
  term.every((token, at) =>
    isName(token) ? term[at + 1] === ':' || /^(vec|Some|Ok)$/.test(token) : !/\$?\{\w/.test(token),
  );

/** The places of the tokens that lie within no bracket. */
export function topLevel(term: Term): number[] {
  let depth = 0;
  const places: number[] = [];
  for (const [at, token] of term.entries()) {
    if (CLOSERS.has(token)) depth--;
    if (depth === 0) places.push(at);
    if (OPENERS.has(token)) depth++;
  }
  return places;
}

export function splitAt(term: Term, ...separators: string[]): Term[] {
  const cuts = topLevel(term).filter((at) => separators.includes(term[at] ?? ''));
  return [-1, ...cuts].map((cut, index) => term.slice(cut + 1, cuts[index])).filter((part) => part.length > 0);
}

export function unwrapped(term: Term): Term {
  let inner = term;
  while (inner[0] === '(' && topLevel(inner).length === 2) inner = inner.slice(1, -1);
  return inner;
}

/** Reads `receiver.name(args)`, or `name(args)`, where that is the whole term. */
export function callIn(term: Term): { receiver: Term; name: string; args: Term[] } | undefined {
  const open = topLevel(term).at(-2);
  if (term.at(-1) !== ')' || !open) return undefined;
  const at = term[open - 1] === '!' ? open - 2 : open - 1;
  const name = term[at] ?? '';
  if (!isName(name) || (at > 0 && !['.', '?.', '::'].includes(term[at - 1] ?? ''))) return undefined;
  return { receiver: term.slice(0, Math.max(at - 1, 0)), name, args: splitAt(term.slice(open + 1, -1), ',') };
}

export const includesTerm = (whole: Term, part: Term): boolean =>
  part.length > 0 && ` ${keyOf(whole)} `.includes(` ${keyOf(part)} `);

export function numberOf(term: Term = []): number | undefined {
  const text = unwrapped(term).join('').replaceAll('_', '');
  const value = /^-?\.?\d/.test(text)
    ? Number(text.replace(/(?<!^0x.*)([fiu](8|16|32|64|size)|[fdln])$/, ''))
    : Number.NaN;
  return Number.isNaN(value) ? undefined : value;
}

/** From 0 to 1: the share of neighbouring pairs of tokens that two terms have in common. */
export function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return a.size + b.size === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

export function pairsOf(term: Term): Set<string> {
  const tokens = term.filter((token) => isName(token) || isLiteral(token));
  return new Set(tokens.map((token, at) => `${tokens[at - 1] ?? ''} ${token}`));
}

export const wordsIn = (text: string): string[] => text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];

/** The words of a name or title, in lower case: `parsesHTTPDate` gives parses, http and date. */
export const partsOf = (name: string): string[] =>
  (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? []).map((part) => part.toLowerCase());
