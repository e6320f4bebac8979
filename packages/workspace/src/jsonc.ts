import { KeelsonError } from '@keelson/protocol';
import { type JSONPath, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { editJson, nodeAt, type TreeOf } from './json-edit.ts';
import { messages } from './messages.ts';
import { lineAt } from './sections.ts';

const treeOf: TreeOf = (text) => parseTree(text, [], { allowTrailingComma: true });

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

/** The first line that a plain JSON reader would stop at, such as one with a comment. */
export function lineOfNonJson(text: string): number | undefined {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true, allowEmptyContent: true });
  return errors[0] && lineAt(text, errors[0].offset);
}

/** The line of the value at `path`, or of the nearest value around it. */
export function lineOfPath(text: string, path: JSONPath): number {
  const node = nodeAt(treeOf(text), path);
  return node || path.length === 0 ? lineAt(text, node?.offset ?? 0) : lineOfPath(text, path.slice(0, -1));
}

/**
 * Sets the value at `path`, where an index of -1 appends and `undefined` removes. Everything else keeps its bytes,
 * and the new value takes the file's own indentation and line ends.
 */
export const editJsonc = (text: string, path: JSONPath, value: unknown): string => editJson(treeOf, text, path, value);
