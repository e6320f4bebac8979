// Where the graph is kept. Hooks load this file, so it imports no parser.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { errnoOf } from '@keelson/plugin-kit';
import { privateFolder, readVersioned, writeAtomically } from '@keelson/workspace';
import type { Summary } from './neighbours.ts';
import type { Source } from './source.ts';

/** Raise it when a stored shape changes, or when the same file would be read differently. */
const VERSION = 1;

interface Stored {
  /** Every file read so far. `tree` is set once they are exactly that tree's. */
  sources: { tree?: string; files: Source[] };
  /** Written only for a whole graph, and small enough for a hook to read. */
  summary: Summary;
}

const pathOf = (project: string, name: keyof Stored): string =>
  join(project, '.keelson', 'cache', `graph-v${VERSION}`, `${name}.json`);

export const hasGraph = (project: string): boolean => existsSync(pathOf(project, 'summary'));

export const indexBytes = (project: string): number =>
  statSync(pathOf(project, 'sources'), { throwIfNoEntry: false })?.size ?? 0;

/** Undefined when it is missing or damaged. */
export function load<Name extends keyof Stored>(project: string, name: Name): Stored[Name] | undefined {
  const stored = readVersioned<Stored[Name]>(pathOf(project, name), VERSION);
  return Array.isArray(stored?.files) ? stored : undefined;
}

/** Each file is true on its own and is replaced whole, so builds that overlap need no lock. */
export function save<Name extends keyof Stored>(project: string, name: Name, value: Stored[Name]): void {
  privateFolder(project, 'cache');
  try {
    writeAtomically(pathOf(project, name), JSON.stringify({ v: VERSION, ...value }));
  } catch (error) {
    // Windows refuses to replace a file that another build is reading. The next build catches up.
    if (process.platform !== 'win32' || !['EPERM', 'EBUSY'].includes(errnoOf(error) ?? '')) throw error;
  }
}
