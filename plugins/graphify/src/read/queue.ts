// The files of one build. Each thread takes the next one until none is left, so no thread waits for another.
import type { GraphLanguage } from '@keelson/plugin-kit';
import type { Row } from '../store/pack.ts';
import { contentOf, type Due } from './file.ts';
import { type Brief, readSource } from './source.ts';

export interface Queue {
  root: string;
  scannedAt: number;
  files: Due[];
  /** How many have been taken, in shared memory. */
  taken: Int32Array;
}

export type Reading = Row<Brief> & { doubted?: boolean };

export async function readNext(queue: Queue, languages: GraphLanguage[]): Promise<Reading | undefined> {
  const due = queue.files[Atomics.add(queue.taken, 0, 1)];
  if (!due) return undefined;
  const { blob, bytes, doubted } = contentOf(queue.root, due, queue.scannedAt);
  return { ...(await readSource(due.path, blob, bytes, languages)), doubted };
}
