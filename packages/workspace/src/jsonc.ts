import { defineMessages, KeelsonError } from '@keelson/protocol';
import { type JSONPath, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { editJson, nodeAt, type TreeOf } from './json-edit.ts';
import { messages } from './messages.ts';
import { lineAt } from './sections.ts';

/** By the parser's own codes. */
const faults = defineMessages('workspace.json', {
  InvalidSymbol: 'invalid symbol',
  InvalidNumberFormat: 'invalid number format',
  PropertyNameExpected: 'property name expected',
  ValueExpected: 'value expected',
  ColonExpected: 'colon expected',
  CommaExpected: 'comma expected',
  CloseBraceExpected: 'close brace expected',
  CloseBracketExpected: 'close bracket expected',
  EndOfFileExpected: 'end of file expected',
  InvalidCommentToken: 'invalid comment token',
  UnexpectedEndOfComment: 'unexpected end of comment',
  UnexpectedEndOfString: 'unexpected end of string',
  UnexpectedEndOfNumber: 'unexpected end of number',
  InvalidUnicode: 'invalid unicode',
  InvalidEscapeCharacter: 'invalid escape character',
  InvalidCharacter: 'invalid character',
});

const treeOf: TreeOf = (text) => parseTree(text, [], { allowTrailingComma: true });

/** Reads JSON as people keep it, with comments and trailing commas. Undefined when the file holds no value. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value;
  const code = printParseErrorCode(first.error);
  const cause = code === '<unknown ParseErrorCode>' ? code : faults[code]();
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
