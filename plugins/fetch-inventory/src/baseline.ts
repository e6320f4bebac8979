// What the config files that git does not see declared when the run began. The run's diff covers the others.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunView } from '@keelson/plugin-kit';
import { checksum, readVersioned, writeAtomically } from '@keelson/workspace';
import { type Found, PRESERVED_KINDS } from './entry.ts';
import type { Scan } from './scan.ts';

const VERSION = 1;

/** `mark` stands for the whole entry, which may hold a secret. */
export type Held = Pick<Found, 'kind' | 'name' | 'path'> & { mark: number };

export const heldAmong = (found: Found[]): Held[] =>
  found
    .filter(({ kind, needs }) => PRESERVED_KINDS.includes(kind) && !needs?.disabled)
    .map(({ kind, name, path, needs }) => ({ kind, name, path, mark: checksum(needs?.identity ?? '') }));

export const preservedIn = ({ capabilities }: Scan): number =>
  heldAmong(capabilities.filter(({ scope }) => scope === 'project')).length;

const fileOf = (run: RunView): string => join(run.folder, 'capabilities.json');

export function keepBaseline(run: RunView, { configs }: Scan): void {
  const unseen = configs.filter(
    ([{ scope, plugin, shown }]) => !plugin && (scope === 'global' || shown.includes('.local.')),
  );
  const held = heldAmong(unseen.flatMap(([, found]) => found));
  if (held.length > 0 && !existsSync(fileOf(run))) writeAtomically(fileOf(run), JSON.stringify({ v: VERSION, held }));
}

export const baselineOf = (run: RunView): Held[] => readVersioned<{ held: Held[] }>(fileOf(run), VERSION)?.held ?? [];
