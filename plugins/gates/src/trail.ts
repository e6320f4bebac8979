// `git clean -fdx` deletes the state, at any moment. So the names of a session's unverified files are also kept in Keelson's home.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readVersioned, sha256, writeAtomically } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { recordsIn } from './records.ts';

const VERSION = 1;

interface Trail {
  run: string;
  paths: string[];
  /** The commit from before the run's first change. It goes when the run ends, since a commit then settles the work. */
  since?: string;
}

const fileOf = ({ project, run: { state } }: Gates): string =>
  join(project.home, 'unverified', `${sha256([project.root, state.host, state.session].join('\0')).slice(0, 24)}.json`);

const read = (context: Gates): Trail | undefined => readVersioned<Trail>(fileOf(context), VERSION);

function save(trail: Trail | undefined, context: Gates): void {
  try {
    if (trail) writeAtomically(fileOf(context), JSON.stringify({ ...trail, v: VERSION }), 0o600);
    else rmSync(fileOf(context), { force: true });
  } catch {
    // A sandbox may forbid the home folder. The hooks around its command are outside it.
  }
}

export function extendTrail(paths: string[], context: Gates): void {
  const { run, workspace } = context;
  const found = read(context);
  const own = found?.run === run.state.id ? found : undefined;
  const all = [...new Set([...(own?.paths ?? []), ...paths])];
  if (own?.since && all.length === own.paths.length) return;
  save({ run: run.state.id, paths: all, since: own?.since ?? recordsIn(run).head ?? workspace.head }, context);
}

export function endTrail(isSettled: boolean, context: Gates): void {
  const found = read(context);
  if (found?.run === context.run.state.id) save(isSettled ? undefined : { ...found, since: undefined }, context);
}

/** What the session left unverified in a run that is no longer there. */
export function lostTrail(context: Gates): Trail | undefined {
  const { run } = context;
  const found = read(context);
  if (!found || found.run === run.state.id) return undefined;
  return run.state.previous && existsSync(join(run.folder, '..', found.run)) ? undefined : found;
}
