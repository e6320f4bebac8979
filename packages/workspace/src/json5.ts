import { evaluate, type MemberNode, parse, tokenize, type ValueNode } from '@humanwhocodes/momoa';
import { causeOf, KeelsonError } from '@keelson/protocol';
import type { JSONPath, Node } from 'jsonc-parser';
import { editJson, nodeAt, type TreeOf } from './json-edit.ts';
import { messages } from './messages.ts';
import { lineAt } from './sections.ts';

function bodyOf(text: string): ValueNode | undefined {
  const isEmpty = tokenize(text, { mode: 'json5' }).every(({ type }) => type.endsWith('Comment'));
  return isEmpty ? undefined : parse(text, { mode: 'json5' }).body;
}

/** In the shape of jsonc-parser's tree, so that one editor serves both. */
function nodeOf(source: ValueNode | MemberNode, parent?: Node): Node {
  const { start, end } = source.loc;
  const type = source.type === 'Member' ? 'property' : (source.type.toLowerCase() as Node['type']);
  const children: Node[] = [];
  const node: Node = { type, offset: start.offset, length: end.offset - start.offset, parent, children };
  if (source.type === 'Object') children.push(...source.members.map((member) => nodeOf(member, node)));
  if (source.type === 'Array') children.push(...source.elements.map(({ value }) => nodeOf(value, node)));
  if (source.type === 'Member') {
    const value = source.name.type === 'String' ? source.name.value : source.name.name;
    children.push({ type: 'string', offset: start.offset, length: 0, value }, nodeOf(source.value, node));
  }
  return node;
}

const treeOf: TreeOf = (text) => {
  const body = bodyOf(text);
  return body && nodeOf(body);
};

/** Undefined when the file holds no value. */
export function parseJson5(text: string, file: string): unknown {
  try {
    const body = bodyOf(text);
    return body && evaluate(body);
  } catch (error) {
    const line = (error as { line?: number }).line ?? 1;
    throw new KeelsonError(messages.badJson({ file, line, cause: causeOf(error).replace(/\.? \(\d+:\d+\)$/, '') }));
  }
}

export const lineOfJson5Path = (text: string, path: JSONPath): number =>
  lineAt(text, nodeAt(treeOf(text), path)?.offset ?? 0);

/** As `editJsonc`. */
export const editJson5 = (text: string, path: JSONPath, value: unknown): string => editJson(treeOf, text, path, value);
