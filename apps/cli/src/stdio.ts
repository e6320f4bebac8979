// Plain writes: making Node's streams would cost a hook several milliseconds.
import { writeSync } from 'node:fs';
import { causeOf, errnoOf, isKeelsonError, KeelsonError, textOf } from '@keelson/protocol';
import { decodeText, redact } from '@keelson/workspace';
import { whenReady } from './input.ts';
import { messages } from './messages.ts';

/** The text of what `readInput` gave. */
export function inputText(bytes: Buffer | undefined, limitMegabytes: number): string {
  if (!bytes) throw new KeelsonError(messages.tooLarge({ file: messages.theInput(), limit: `${limitMegabytes} MB` }));
  return decodeText(bytes);
}

function printTo(descriptor: number, line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  for (let at = 0, written = -1; at < bytes.length && written !== 0; at += written) {
    written = whenReady(() => writeSync(descriptor, bytes, at));
  }
}

/** A Windows console shows Unicode only through the stream. */
export const print = (line: string): void =>
  process.platform === 'win32' && process.stdout.isTTY ? void process.stdout.write(`${line}\n`) : printTo(1, line);

export const printError = (line: string): void => printTo(2, line);

/** Stdout carries JSON for another program, so whatever a plugin logs goes to stderr. */
export function reserveStdout(): void {
  for (const method of ['log', 'info', 'debug'] as const) console[method] = (...parts) => console.error(...parts);
}

export function explain(error: unknown): string {
  if (process.env.KEELSON_DEBUG && error instanceof Error) return error.stack ?? error.message;
  if (isKeelsonError(error)) return error.message;
  // The system's own words name the path and the cause, such as a full disk.
  return errnoOf(error)?.match(/^E[A-Z]+$/)
    ? causeOf(error)
    : textOf(messages.internal({ cause: redact(causeOf(error)) }));
}
