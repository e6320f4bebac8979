// What a worker wrote and no tree holds: modes, line ends and ignored files. The run's folder keeps them.
import { lstatSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import {
  bytesOf,
  entryAt,
  filesUnder,
  readVersioned,
  type Traits,
  traitsOf,
  writeAtomically,
} from '@keelson/workspace';

const VERSION = 1;
const MAX_SET_ASIDE_BYTES = 16 * 1024 * 1024;

const traitsFile = (runFolder: string): string => join(runFolder, 'traits.json');

export const readTraits = (runFolder: string): Map<string, Traits> =>
  new Map(readVersioned<{ files: Map<string, Traits> }>(traitsFile(runFolder), VERSION)?.files);

export function noteTraits(runFolder: string, lane: Workspace, from: string, to: string): void {
  const written = lane.fileChanges(from, to).flatMap(({ path }) => {
    const traits = traitsOf(join(lane.root, path));
    return traits ? [[path, traits] as const] : [];
  });
  if (written.length === 0) return;
  const files = [...new Map([...readTraits(runFolder), ...written])];
  writeAtomically(traitsFile(runFolder), JSON.stringify({ v: VERSION, files }));
}

export function setAside(runFolder: string, { root }: Workspace, entries: string[]): void {
  let room = MAX_SET_ASIDE_BYTES;
  for (const entry of entries) {
    const path = join(root, entry);
    const found = entryAt(path);
    const files = found?.isDirectory() ? filesUnder(path) : found ? [{ ...found, path, bytes: found.size }] : [];
    if (bytesOf(files) > room) continue;
    room -= bytesOf(files);
    for (const file of files.filter((each) => lstatSync(each.path).isFile())) {
      // Under its own name, a test would be found and run from here.
      writeAtomically(
        join(runFolder, 'not-applied', `${relative(root, file.path)}.kept`),
        readFileSync(file.path),
        0o600,
      );
    }
  }
}
