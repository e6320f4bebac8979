import { stripVTControlCharacters } from 'node:util';
import { KeelsonError } from '@keelson/plugin-kit';
import { redact, sha256 } from '@keelson/workspace';
import { messages } from './messages.ts';

export const MAX_CHARS = 8_000;
const ID_CHARS = 16;

/** A text that is ready to store. */
export interface Note {
  id: string;
  text: string;
  redacted: boolean;
}

export function noteOf(given: string): Note {
  if (given.length > MAX_CHARS) throw new KeelsonError(messages.tooLong({ limit: MAX_CHARS, length: given.length }));
  // SQLite's driver ends a text at a NUL, and an escape sequence would act on the terminal that shows it.
  const plain = stripVTControlCharacters(given)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim();
  if (!plain) throw new KeelsonError(messages.empty());
  const text = redact(plain);
  return { id: idOf(text), text, redacted: text !== plain };
}

/** Texts that differ only in letter case, spacing or the full stop after their last word are one memory. */
function idOf(text: string): string {
  const wording = text
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=[^ ./])[.。]$/, '');
  return sha256(wording).slice(0, ID_CHARS);
}
