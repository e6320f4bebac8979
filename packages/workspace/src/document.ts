// JSON or YAML as people and models write it. A separate entry, so that only its users load the YAML parser.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { causeOf, KeelsonError } from '@keelson/protocol';
import { LineCounter, parseDocument } from 'yaml';
import { requireInside } from './boundary.ts';
import { decodeText } from './decode.ts';
import { parseJsonc } from './jsonc.ts';
import { messages } from './messages.ts';

const MAX_BYTES = 1024 * 1024;

/** Undefined when the text holds no value. */
export function parseDocumentText(given: string, file: string): unknown {
  // A model may wrap it in a code fence, whose lines are blanked so that the others keep their numbers.
  const text = given.replace(/\r(?!\n)/g, '\n').replace(/^(\s*)```\w*([\s\S]*)```\s*$/, '$1$2');
  let notJson: unknown;
  try {
    if (/^\s*(\{|\/[/*])/.test(text)) return parseJsonc(text, file);
  } catch (error) {
    // YAML would read most broken JSON as something else. Bare keys are the sign that YAML was meant.
    if (!/^\s*\{\s*['\w]/.test(text)) throw error;
    notJson = error;
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const [first] = document.errors;
  if (!first) return document.toJS() ?? undefined;
  const { line } = lineCounter.linePos(first.pos[0]);
  throw notJson ?? new KeelsonError(messages.badYaml({ file, line, cause: first.message }));
}

export function readDocumentFile(file: string): unknown {
  requireInside(resolve(file));
  let text: string | undefined;
  try {
    if (statSync(file).size <= MAX_BYTES) text = decodeText(readFileSync(file));
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file, cause: causeOf(error) }));
  }
  if (text === undefined) throw new KeelsonError(messages.documentTooLarge({ file }));
  return parseDocumentText(text, file);
}
