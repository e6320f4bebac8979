// Which agent session dropped a job. The hook notes it, and the watcher takes the job through that session's run.
import { rmSync } from 'node:fs';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import { inState, STATE_VERSION } from './places.ts';

export interface Owner {
  host: string;
  session: string;
}

/** For a command that makes its job names as it runs. No job can have this id. */
const UNNAMED = '.unnamed';
const UNNAMED_FOR_MS = 120_000;

const fileOf = (root: string, id: string): string => inState(root, 'owners', `${encodeURIComponent(id)}.json`);

export const noteOwner = (root: string, { host, session }: Owner, id = UNNAMED): void =>
  writeAtomically(fileOf(root, id), JSON.stringify({ v: STATE_VERSION, host, session, at: Date.now() }));

/** `written` is the time of the job's input. */
export function takeOwner(root: string, id: string, written: number): Owner | undefined {
  const [named, unnamed] = [id, UNNAMED].map((name) =>
    readVersioned<Owner & { at: number }>(fileOf(root, name), STATE_VERSION),
  );
  rmSync(fileOf(root, id), { force: true });
  const found = named ?? (unnamed && Math.abs(written - unnamed.at) < UNNAMED_FOR_MS ? unnamed : undefined);
  return found && { host: found.host, session: found.session };
}
