// What a worker wrote and no tree holds: modes, line ends and ignored files. The run's folder keeps them.
import { lstatSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { LaneResult } from '@keelson/contracts/dispatch';
import type { Workspace } from '@keelson/plugin-kit';
import {
  bytesOf,
  entryAt,
  filesUnder,
  readVersioned,
  type Traits,
  traitsOf,
  withoutKnownSecrets,
  writeAtomically,
} from '@keelson/workspace';

const VERSION = 1;
const MAX_SET_ASIDE_BYTES = 16 * 1024 * 1024;

const traitsFile = (runFolder: string): string => join(runFolder, 'traits.json');

export const readTraits = (runFolder: string): Map<string, Traits> =>
  new Map(readVersioned<{ files: Map<string, Traits> }>(traitsFile(runFolder), VERSION)?.files);

export const traitsWritten = (lane: Workspace, from: string, to: string): LaneResult['traits'] =>
  lane.fileChanges(from, to).flatMap(({ path, status }) => {
    const traits = traitsOf(join(lane.root, path));
    return traits ? { ...traits, path, isNew: status === 'added' } : [];
  });

export function noteTraits(
  runFolder: string,
  project: Workspace,
  start: string,
  { tree, traits = [] }: LaneResult,
): void {
  if (traits.length === 0) return;
  const known = readTraits(runFolder);
  const oldNames = new Map(project.fileChanges(start, tree).map(({ path, from }) => [path, from]));
  const written = traits.flatMap(({ path, isNew, ...given }) => {
    const old = oldNames.get(path) ?? path;
    const { mode, lineEnd } = { ...(!isNew && (known.get(old) ?? traitsOf(join(project.root, old)))), ...given };
    return mode === undefined ? [] : [[path, { mode, lineEnd }] as const];
  });
  writeAtomically(traitsFile(runFolder), JSON.stringify({ v: VERSION, files: [...new Map([...known, ...written])] }));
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
      const text = withoutKnownSecrets(readFileSync(file.path, 'latin1'));
      // Under its own name, a test would be found and run from here.
      writeAtomically(
        join(runFolder, 'not-applied', `${relative(root, file.path)}.kept`),
        Buffer.from(text, 'latin1'),
        0o600,
      );
    }
  }
}
