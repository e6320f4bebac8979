import { KeelsonError } from '@keelson/protocol';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { messages } from './messages.ts';

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** Reads JSON as people keep it, with comments and trailing commas. Undefined when the file holds no value. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  throw new KeelsonError(messages.badJson({ file, line: lineAt(text, first.offset), cause }));
}

/** The line of the value at `path`, or of the nearest value around it. */
export function lineOfPath(text: string, path: JSONPath): number {
  const node = nodeAt(text, path);
  return node || path.length === 0 ? lineAt(text, node?.offset ?? 0) : lineOfPath(text, path.slice(0, -1));
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && findNodeAtLocation(tree, path);
}

/**
 * Sets the value at `path`, where an index of -1 appends and `undefined` removes. Everything else keeps its bytes,
 * and the new value takes the file's own indentation and line ends.
 */
export function editJsonc(text: string, path: JSONPath, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  if (!nodeAt(text, [])) return editJsonc(`${text}${/[^\n]$/.test(text) ? eol : ''}{}${eol}`, path, value);
  const existing = nodeAt(text, path);
  if (value === undefined) return existing ? remove(text, existing) : text;

  const step = /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? '  ';
  const render = (json: unknown, indent: string): string =>
    JSON.stringify(json, null, step).replaceAll('\n', eol + indent);
  if (existing) {
    const content = render(value, indentAt(text, existing.offset));
    return applyEdits(text, [{ offset: existing.offset, length: existing.length, content }]);
  }

  const [key, parentPath] = [path.at(-1) ?? '', path.slice(0, -1)];
  const parent = nodeAt(text, parentPath);
  if (!parent) return editJsonc(text, parentPath, typeof key === 'number' ? [value] : { [key]: value });
  // Let the library word the error for a parent of the wrong type.
  if (parent.type !== (typeof key === 'number' ? 'array' : 'object'))
    return applyEdits(text, modify(text, path, value, {}));

  const outer = indentAt(text, parent.offset);
  const last = parent.children?.at(-1);
  const onOwnLine = last && lineAt(text, last.offset) > lineAt(text, parent.offset);
  const indent = onOwnLine ? indentAt(text, last.offset) : outer + step;
  const member = (typeof key === 'number' ? '' : `${JSON.stringify(key)}: `) + render(value, indent);
  const close = parent.offset + parent.length - 1;
  // After any comment that follows the last member, so that the comment stays with it.
  const at = text.slice(0, close).trimEnd().length;
  const lastEnd = last ? last.offset + last.length : at;
  const trailingComma = last !== undefined && commaAfter(text, lastEnd) !== undefined;
  const comma = last && !trailingComma ? ',' : '';
  const closing = text.slice(at, close).includes('\n') ? '' : eol + outer;
  const added = `${eol}${indent}${member}${trailingComma ? ',' : ''}${closing}`;
  return text.slice(0, lastEnd) + comma + text.slice(lastEnd, at) + added + text.slice(at);
}

/** Cuts one member and one comma. The library's own removal also cuts the comments around them. */
function remove(text: string, node: Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const end = member.offset + member.length;
  const start = member.offset - (/(\r?\n)?[ \t]*$/.exec(text.slice(0, member.offset))?.[0].length ?? 0);
  const comma = commaAfter(text, end) ?? (previous && commaAfter(text, previous.offset + previous.length));
  // A line comment before the member ends at the line break, which then has to stay unless another follows.
  const from = /^,?[ \t]*\r?\n/.test(text.slice(end)) ? start : member.offset;
  const cuts = [{ offset: from, length: end - from }, ...(comma === undefined ? [] : [{ offset: comma, length: 1 }])];
  return applyEdits(
    text,
    cuts.map((cut) => ({ ...cut, content: '' })),
  );
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
