// Edits of a JSON text that leave every other byte alone. Removing what was added gives the old text back.
import { applyEdits, createScanner, type JSONPath, modify, type Node } from 'jsonc-parser';
import { lineEndOf } from './sections.ts';

/** Undefined when the text holds no value. */
export type TreeOf = (text: string) => Node | undefined;

const BREAK = /[\r\n]/;

/** Of two members with one name, the last counts, as it does for every program that reads the file. */
export const nodeAt = (tree: Node | undefined, path: JSONPath): Node | undefined =>
  path.reduce<Node | undefined>((node, key) => {
    if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
    const members = node?.type === 'object' ? node.children : undefined;
    return members?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  }, tree);

const splice = (text: string, from: number, to: number, content = ''): string =>
  text.slice(0, from) + content + text.slice(to);

const endOf = ({ offset, length }: Node): number => offset + length;

export function editJson(treeOf: TreeOf, text: string, path: JSONPath, value: unknown): string {
  const eol = lineEndOf(text);
  const tree = treeOf(text);
  const existing = nodeAt(tree, path);
  if (value === undefined) return existing ? remove(text, existing) : text;
  if (!tree) return editJson(treeOf, `${text}${/[^\r\n]$/.test(text) ? eol : ''}{}${eol}`, path, value);

  const step = /^[ \t]+(?=["'{[\w])/m.exec(text.slice(tree.offset))?.[0] ?? '  ';
  const render = (indent: string): string => JSON.stringify(value, null, step).replaceAll('\n', eol + indent);
  if (existing) return splice(text, existing.offset, endOf(existing), render(indentAt(text, existing.offset)));

  const [key, parentPath] = [path.at(-1) ?? '', path.slice(0, -1)];
  const parent = nodeAt(tree, parentPath);
  if (!parent) return editJson(treeOf, text, parentPath, typeof key === 'number' ? [value] : { [key]: value });
  // Let the library word the error for a parent of the wrong type.
  if (parent.type !== (typeof key === 'number' ? 'array' : 'object'))
    return applyEdits(text, modify(text, path, value, {}));

  const name = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
  const outer = indentAt(text, parent.offset);
  const last = parent.children?.at(-1);
  const onOwnLine = last && BREAK.test(text.slice(parent.offset, last.offset));
  const indent = onOwnLine ? indentAt(text, last.offset) : outer + step;
  const close = endOf(parent) - 1;
  // After any comment that follows the last member, and the spaces at the end of its line, so that they stay with it.
  const written = text.slice(0, close).trimEnd().length;
  const lineEnd = text.slice(written, close).search(BREAK);
  if (last && lineEnd < 0) {
    const isOneLine = !BREAK.test(text.slice(parent.offset, close));
    const member = isOneLine ? JSON.stringify(value) : render(indentAt(text, last.offset));
    return splice(text, endOf(last), endOf(last), `, ${name}${member}`);
  }
  const at = written + Math.max(lineEnd, 0);
  const trailingComma = last !== undefined && commaAfter(text, endOf(last)) !== undefined;
  const member = `${eol}${indent}${name}${render(indent)}${trailingComma ? ',' : ''}`;
  const added = splice(text, at, at, lineEnd < 0 ? member + eol + outer : member);
  return last && !trailingComma ? splice(added, endOf(last), endOf(last), ',') : added;
}

/** Cuts one member and one comma. The library's own removal also cuts the comments around them. */
function remove(text: string, node: Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const { parent } = member;
  const siblings = parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const end = endOf(member);
  if (parent && /^[\s,]*$/.test(text.slice(parent.offset + 1, member.offset) + text.slice(end, endOf(parent) - 1))) {
    return splice(text, parent.offset + 1, endOf(parent) - 1);
  }
  if (previous && /^,[ \t]*$/.test(text.slice(endOf(previous), member.offset)))
    return splice(text, endOf(previous), end);

  const lineStart = lineStartAt(text, member.offset);
  // A line comment before the member ends at the line break, which then has to stay unless another follows.
  const hasOwnLines = text.slice(lineStart, member.offset).trim() === '' && /^,?[ \t]*[\r\n]/.test(text.slice(end));
  const from = hasOwnLines ? lineStart - (text.startsWith('\r\n', lineStart - 2) ? 2 : 1) : member.offset;
  const ownComma = commaAfter(text, end);
  if (ownComma !== undefined) return splice(splice(text, ownComma, ownComma + 1), from, end);
  const [cut, comma] = [splice(text, from, end), previous && commaAfter(text, endOf(previous))];
  return comma === undefined ? cut : splice(cut, comma, comma + 1);
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

const lineStartAt = (text: string, offset: number): number =>
  Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStartAt(text, offset)))?.[0] ?? '';
