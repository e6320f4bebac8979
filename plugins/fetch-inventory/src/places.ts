// Turns the tables of sources into paths on this machine.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Capability } from '@keelson/plugin-kit';
import { pathWithin } from '@keelson/workspace';
import { BUNDLE_SOURCES, type Format, homeSources, MOVED_BY, PROJECT_SOURCES, SPELLINGS } from './sources.ts';

export interface Machine {
  /** The project's folder. */
  root: string;
  userHome: string;
  env: NodeJS.ProcessEnv;
}

export interface Place extends Pick<Capability, 'host' | 'scope'> {
  /** Its line in the search log. Several places may share one. */
  source: string;
  path: string;
  /** `path` as output shows it. */
  shown: string;
  format: Format;
}

/** A path outside the project, with `~` for the home folder. */
export function shownOutside(path: string, { userHome }: Machine): string {
  const inHome = pathWithin(userHome, path);
  return inHome === undefined ? path.replaceAll('\\', '/') : `~/${inHome}`;
}

export function projectPlaces({ root }: Machine): Place[] {
  return Object.entries(PROJECT_SOURCES).flatMap(([host, sources]) =>
    Object.entries(sources).map(([source, format]): Place => {
      const spellings = SPELLINGS[source];
      const shown = (spellings && [source, ...spellings].find((name) => existsSync(join(root, name)))) ?? source;
      return { host, scope: 'project', source, path: join(root, shown), shown, format };
    }),
  );
}

export function inHome(path: string, { userHome, env }: Machine): string {
  if (path === '.claude.json') return resolve(env.CLAUDE_CONFIG_DIR || userHome, path);
  const [folder = '', ...rest] = path.split('/');
  return resolve(env[MOVED_BY[folder] ?? ''] || join(userHome, folder), ...rest);
}

export function homePlaces(machine: Machine): Place[] {
  return Object.entries(homeSources(machine.root)).flatMap(([host, sources]) =>
    Object.entries(sources).flatMap(([pattern, format]) => {
      const [start = '', end] = pattern.split('*');
      const first = inHome(start, machine);
      const source = `${shownOutside(first, machine)}${end === undefined ? '' : `*${end}`}`;
      const paths = end === undefined ? [first] : startingLike(first).map((folder) => join(folder, end));
      return paths.map(
        (path): Place => ({ host, scope: 'global', source, path, shown: shownOutside(path, machine), format }),
      );
    }),
  );
}

/** `path` itself, whether or not it exists, and its siblings whose names begin with its name. */
function startingLike(path: string): string[] {
  try {
    const names = readdirSync(dirname(path)).filter((name) => name.startsWith(basename(path)));
    return [...new Set([path, ...names.sort().map((name) => join(dirname(path), name))])];
  } catch {
    // Reading `path` reports whatever is wrong with its parent.
    return [path];
  }
}

export function bundlePlaces(folder: string, host: string, machine: Machine, source?: string): Place[] {
  const inProject = pathWithin(machine.root, folder);
  const scope = inProject === undefined ? 'global' : 'project';
  const show = (path: string): string =>
    (scope === 'project' ? pathWithin(machine.root, path) : undefined) ?? shownOutside(path, machine);
  return Object.entries(BUNDLE_SOURCES).map(([inside, format]) => {
    const path = join(folder, inside);
    return { host, scope, source: source ?? (show(folder) || '.'), path, shown: show(path), format };
  });
}
