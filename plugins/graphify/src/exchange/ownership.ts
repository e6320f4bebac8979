// Tells the files in `graphify-out/` that Keelson wrote from those that it must leave alone.
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { GRAPH_JSON } from '../store/place.ts';

export const GRAPH_REPORT = 'graphify-out/GRAPH_REPORT.md';

/** How each of our files begins. A tool that rewrites one does not keep this byte for byte. */
export const OPENINGS = {
  [GRAPH_JSON]: '{"graph":{"generator":"keelson",',
  [GRAPH_REPORT]: '<!-- keelson graph export -->',
};

export function writerOf(root: string, file: keyof typeof OPENINGS): 'keelson' | 'another' | 'nobody' {
  const path = join(root, file);
  if (!existsSync(path)) return 'nobody';
  const start = Buffer.alloc(OPENINGS[file].length);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    readSync(descriptor, start);
  } catch {
    // What cannot be read is not known to be ours.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return start.toString() === OPENINGS[file] ? 'keelson' : 'another';
}
