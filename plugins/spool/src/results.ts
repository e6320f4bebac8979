import { existsSync, rmSync } from 'node:fs';
import { SPOOL_RESULT_VERSION, type SpoolResult, spoolResultFile } from '@keelson/contracts/spool';
import { textOf } from '@keelson/plugin-kit';
import { readOutput, redactOutput, writeAtomically } from '@keelson/workspace';
import { messages } from './messages.ts';
import { outFile } from './places.ts';

export type Streams = { stdout: string; stderr: string };

const MAX_STREAM_BYTES = 256 * 1024 * 1024;

/** A job writes straight to its files, and so does what it leaves running. Their secrets go when either has ended. */
export function redactStreams(root: string, id: string, code = ''): void {
  for (const ending of ['out', 'err'] as const) redactOutput(outFile(root, id, ending), code, MAX_STREAM_BYTES);
}

/** The agent's copy comes last: whoever sees it may rely on all the rest. */
export function writeResult(root: string, result: Omit<SpoolResult, 'v'>, code?: string): void {
  redactStreams(root, result.id, code);
  const textWith = (excerpt?: string): string =>
    `${JSON.stringify({ v: SPOOL_RESULT_VERSION, ...result, excerpt }, null, 2)}\n`;
  writeAtomically(spoolResultFile(root, result.id), textWith(result.excerpt));
  writeAtomically(outFile(root, result.id, 'json'), textWith());
}

export function removeResult(root: string, id: string): void {
  const files = (['json', 'out', 'err'] as const).map((ending) => outFile(root, id, ending));
  for (const file of [...files, spoolResultFile(root, id)]) rmSync(file, { force: true, recursive: true });
}

/** The end of each stream. */
export function streamsOf(root: string, id: string, maxBytes: number): Streams {
  const [stdout = '', stderr = ''] = [outFile(root, id, 'out'), outFile(root, id, 'err')].map((file) =>
    existsSync(file) ? readOutput(file, maxBytes) : '',
  );
  return { stdout, stderr };
}

export function describeResult({ id, exitCode, durationMs, stdout, stderr }: SpoolResult & Streams): string {
  const heading =
    exitCode === null ? messages.wasEnded({ id, durationMs }) : messages.exited({ id, exitCode, durationMs });
  const parts = Object.entries({ stdout, stderr }).flatMap(([name, text]) =>
    text.trim() === '' ? [] : [`--- ${name} ---`, text.trimEnd()],
  );
  return [textOf(heading), ...parts].join('\n');
}
