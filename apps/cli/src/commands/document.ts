import { isatty } from 'node:tty';
import { KeelsonError, textOf } from '@keelson/protocol';
import { parseDocumentText, readDocumentFile } from '@keelson/workspace/document';
import { readInput } from '../input.ts';
import { messages } from '../messages.ts';
import { inputText } from '../stdio.ts';

/** The whole input of a command: a file, JSON given in its place, or stdin. */
export async function readDocument(name: string, file: string | undefined): Promise<unknown> {
  if (file?.trimStart().startsWith('{')) return parseDocumentText(file, textOf(messages.theArgument()));
  const piped = file === undefined || file === '-';
  const value = piped
    ? parseDocumentText(isatty(0) ? '' : inputText(readInput(1), 1), 'stdin')
    : readDocumentFile(file);
  if (value === undefined) throw new KeelsonError(messages.noDocument({ name }));
  return value;
}
