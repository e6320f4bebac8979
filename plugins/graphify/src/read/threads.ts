// Reads files on every core.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { GraphLanguage } from '@keelson/plugin-kit';
import { BUILT_IN, syntaxOf } from '../languages/index.ts';
import type { Due } from './file.ts';
import { type Queue, type Reading, readNext } from './queue.ts';

export interface Limits {
  shouldStop?(): boolean;
  progress?(done: number, total: number): void;
}

/** A thread takes about as long to start as reading this many files. */
const FILES_PER_THREAD = 60;
/** A quick build says nothing, and a slow one a few lines. */
const REPORTS = { afterMs: 500, most: 5 };

/** They end when the queue does. Unbundled, there is no worker's file, and the calling thread reads everything. */
async function startThreads(queue: Queue, take: (reading: Reading) => void): Promise<Promise<unknown>[]> {
  const wanted = Math.floor(queue.files.length / FILES_PER_THREAD);
  const script = wanted > 1 && new URL('./read.worker.cjs', import.meta.url);
  if (!script || !existsSync(script)) return [];
  const { Worker } = await import('node:worker_threads');
  return Array.from({ length: Math.min(wanted, availableParallelism()) - 1 }, () => {
    const worker = new Worker(script, { workerData: queue, execArgv: [] });
    return new Promise((resolve) => {
      worker.on('message', (sent: Reading[] | 'done') =>
        sent === 'done' ? resolve(worker.unref()) : sent.forEach(take),
      );
      worker.on('error', resolve).on('exit', resolve);
    });
  });
}

/** Fewer readings than files means that it was stopped. */
export async function readAll(
  { root, scannedAt, files }: Omit<Queue, 'taken'>,
  languages: GraphLanguage[],
  { shouldStop, progress }: Limits,
): Promise<Reading[]> {
  const readings = new Map<string, Reading>();
  const take = (reading: Reading): void => void readings.set(reading.path, reading);
  const queueOf = (due: Due[]): Queue => ({
    root,
    scannedAt,
    files: due,
    taken: new Int32Array(new SharedArrayBuffer(4)),
  });
  const startedAt = performance.now();
  let reportAt = 0;

  async function drain(queue: Queue): Promise<void> {
    while (!shouldStop?.()) {
      const reading = await readNext(queue, languages);
      if (!reading) return;
      take(reading);
      // Lets Ctrl-C, time limits and the other threads be heard.
      await new Promise(setImmediate);
      if (readings.size < reportAt || performance.now() - startedAt < REPORTS.afterMs) continue;
      reportAt = readings.size + files.length / REPORTS.most;
      progress?.(readings.size, files.length);
    }
    Atomics.store(queue.taken, 0, queue.files.length);
  }

  // A plugin's language has functions, which cannot be sent to a thread. Any file without a language may be its setting.
  const added = languages.filter((language) => !BUILT_IN.includes(language));
  const isBuiltIn = ({ path }: Due): boolean => !syntaxOf(added, path) && syntaxOf(BUILT_IN, path) !== undefined;
  const shared = queueOf(added.length > 0 ? files.filter(isBuiltIn) : files);
  const threads = await startThreads(shared, take);
  await drain(shared);
  await Promise.all(threads);
  // This also takes over from a thread that has died.
  await drain(queueOf(files.filter(({ path }) => !readings.has(path))));
  return files.flatMap(({ path }) => readings.get(path) ?? []);
}
