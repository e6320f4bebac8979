// Plain reads and writes: making Node's streams would cost a hook several milliseconds.
import { readSync, writeSync } from 'node:fs';
import { causeOf, errnoOf, isKeelsonError, KeelsonError, textOf } from '@keelson/protocol';
import { decodeText, redact } from '@keelson/workspace';
import { messages } from './messages.ts';

const CHUNK_BYTES = 64 * 1024;

/** Repeats a call on a non-blocking pipe until the other side is ready. Zero when the pipe has closed. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errnoOf(error) === 'EOF' || errnoOf(error) === 'EPIPE') return 0;
      if (errnoOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Input past the limit is read to its end and dropped, so that the writer does not fail on a closed pipe. */
export function readStdin(limitMegabytes: number): string {
  const chunks: Buffer[] = [];
  const limit = limitMegabytes * 1024 * 1024;
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let total = 0;
  for (let read = -1; read !== 0 && total < limit * 64; total += read) {
    read = whenReady(() => readSync(0, chunk, 0, CHUNK_BYTES, null));
    if (total <= limit) chunks.push(Buffer.from(chunk.subarray(0, read)));
  }
  if (total > limit) throw new KeelsonError(messages.tooLarge({ file: 'The input', limit: `${limitMegabytes} MB` }));
  return decodeText(Buffer.concat(chunks));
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
