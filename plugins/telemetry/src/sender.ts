// The process that exports one run. It ends by itself, whatever the collector does.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseLine } from '@keelson/contracts/log';
import type { Entry } from '@keelson/protocol';
import { traceIdOf, treeOf } from './spans.ts';
import type { LastExport } from './status.ts';

const LIFETIME_MS = 30_000;
const [log = '', outcomeFile = '', ...closings] = process.argv.slice(2);

function end(outcome: Omit<LastExport, 'v' | 'at' | 'pid'>): void {
  try {
    const { pid } = process;
    mkdirSync(dirname(outcomeFile), { recursive: true });
    writeFileSync(`${outcomeFile}.${pid}`, JSON.stringify({ v: 1, at: new Date().toISOString(), pid, ...outcome }));
    renameSync(`${outcomeFile}.${pid}`, outcomeFile);
  } finally {
    process.exit(0);
  }
}

/** Another hook may be in the middle of the last line. */
const entriesIn = (text: string): Entry[] => text.split('\n').flatMap((line) => parseLine(line) ?? []);

setTimeout(() => end({ problem: 'timeout' }), LIFETIME_MS);
try {
  const entries = entriesIn(readFileSync(log, 'utf8'));
  const trees = closings.flatMap((at) => treeOf(entries, at) ?? []);
  const { exportTrees } = await import('./otlp.ts');
  end(await exportTrees(trees, traceIdOf(entries)));
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  end({ problem: 'failed', cause: message || code });
}
