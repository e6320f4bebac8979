// Reads one source file into its outermost functions, and the places where a probe may stand.
import { type Grammar, type Node, parseText } from '@keelson/syntax';
import { DIALECTS, type Dialect, isIdle } from './dialects.ts';

export interface Span {
  start: number;
  end: number;
  /** Counted from 1. */
  firstLine: number;
  lastLine: number;
}

/** A statement can be put before it. An `expression` is the whole body of an arrow function. */
export interface Site extends Span {
  expression?: boolean;
}

export interface Piece {
  /** What it does, without comments, types and layout. Equal essences behave alike. */
  essence: string;
  sites: Site[];
}

export interface Fn extends Piece, Span {
  name: string;
  /** Tells apart functions of one name, by their class. */
  key: string;
  parameters: string;
  giveUp: string;
}

export interface Outline {
  functions: Fn[];
  /** Everything outside the functions, apart from the wiring. */
  top: Piece;
  /** The imports and exports. */
  wiring: string;
  /** The lines that hold code. */
  codeLines: Set<number>;
}

/** Tokens that formatters add and remove, or that only belong to a type. */
const LAYOUT = /^(?:[;,]|->|readonly)$/;
const STRING = /^(?:string|template_string|\w*string_literal)$/;
const TRANSPARENT =
  /^(?:parenthesized_expression|formal_parameters|typed_(?:default_)?parameter|default_parameter|(?:required|optional)_parameter)$/;
const CASTS = /^(?:as|satisfies|non_null)_expression$/;

const spanOf = (node: Node): Span => ({
  start: node.startIndex,
  end: node.endIndex,
  firstLine: node.startPosition.row + 1,
  lastLine: node.endPosition.row + 1,
});

export async function outlineOf(grammar: Grammar, text: string): Promise<Outline> {
  const dialect = DIALECTS[grammar];
  const rootNode = await parseText(grammar, text);
  const outline: Outline = { functions: [], top: { essence: '', sites: [] }, wiring: '', codeLines: new Set() };

  const read = (node: Node, piece: Piece): void => {
    if (isIdle(node, dialect) || LAYOUT.test(node.type)) return;
    if (piece === outline.top && node.isNamed && dialect.functions.test(node.type)) {
      const fn = functionAt(node, dialect);
      outline.functions.push(fn);
      for (const child of node.children) if (child && child.id !== node.childForFieldName('name')?.id) read(child, fn);
      return;
    }
    if (node.childCount === 0 || STRING.test(node.type)) {
      piece.essence += `${node.text.replace(/['"]/g, '')} `;
      for (let { row } = node.startPosition; row <= node.endPosition.row; row++) outline.codeLines.add(row + 1);
      return;
    }
    const isGroup = !TRANSPARENT.test(node.type) && !CASTS.test(node.type);
    if (isGroup) piece.essence += '‹';
    const holdsStatements =
      dialect.blocks.test(node.type) && (piece !== outline.top || node.id === rootNode.id || dialect.runsTopLevel);
    for (const child of CASTS.test(node.type) ? [node.firstNamedChild] : node.children) {
      if (!child || (!isGroup && /^[():?]$/.test(child.type))) continue;
      if (holdsStatements && child.isNamed && !isIdle(child, dialect) && dialect.takesProbe(child))
        piece.sites.push(spanOf(child));
      if (node.id !== rootNode.id) read(child, piece);
      else readTopLevel(child);
    }
    if (isGroup) piece.essence += '›';
  };

  const readTopLevel = (node: Node): void => {
    if (!isIdle(node, dialect) && dialect.isWiring(node)) {
      outline.wiring += node.text.replace(/[\s;,'"]/g, '');
      return;
    }
    const { top, functions } = outline;
    const [before, count] = [top.essence, functions.length];
    read(node, top);
    // What only names a function, as in `export const f = () => …`, belongs to that function.
    if (functions.length === count + 1 && functions[count]?.end === endOfCode(node) && !/decorat/.test(node.type))
      top.essence = before;
  };

  read(rootNode, outline.top);
  return outline;
}

const endOfCode = (node: Node): number => node.endIndex - (/;$/.test(node.text) ? 1 : 0);

function functionAt(node: Node, dialect: Dialect): Fn {
  const body = node.childForFieldName('body');
  const name = nameOf(node) ?? '';
  let owner = node.parent;
  while (owner && !/^(?:class|impl_item)(?!_body)/.test(owner.type)) owner = owner.parent;
  const ownerName =
    (owner && (owner.childForFieldName('name') ?? owner.childForFieldName('type'))) ??
    node.childForFieldName('receiver');
  const parameters = node.childForFieldName('parameters') ?? node.childForFieldName('parameter');
  return {
    ...spanOf(node),
    name,
    key: `${ownerName?.text ?? ''}.${name}`,
    parameters: parameters?.text ?? '',
    giveUp: dialect.giveUp(node),
    essence: '',
    sites: body && !dialect.blocks.test(body.type) ? [{ ...spanOf(body), expression: true }] : [],
  };
}

function nameOf(fn: Node): string | undefined {
  const { parent } = fn;
  const named = ['name', 'key', 'left', 'property'].map((field) => parent?.childForFieldName(field));
  return (fn.childForFieldName('name') ?? named.find((node) => node && node.id !== fn.id))?.text.split('.').at(-1);
}
