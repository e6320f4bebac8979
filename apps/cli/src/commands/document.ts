import { isatty } from 'node:tty';
import { KeelsonError } from '@keelson/protocol';
import { parseDocumentText, readDocumentFile } from '@keelson/workspace/document';
import { messages } from '../messages.ts';
import { readStdin } from '../stdio.ts';

/** The whole input of a command: a file, JSON given in its place, or stdin. */
export async function readDocument(name: string, file: string | undefined): Promise<unknown> {
  if (file?.trimStart().startsWith('{')) return parseDocumentText(file, 'the argument');
  const piped = file === undefined || file === '-';
  const value = piped ? parseDocumentText(isatty(0) ? '' : readStdin(1), 'stdin') : readDocumentFile(file);
  if (value === undefined) throw new KeelsonError(messages.noDocument({ name }));
  return value;
}
