// Turns the tables of sources into paths on this machine.
import { existsSync } from 'node:fs';
import { join, parse, resolve, sep } from 'node:path';
import type { Capability } from '@keelson/contracts/fetch-inventory';
import { pathWithin } from '@keelson/workspace';
import {
  type Format,
  homeSources,
  MOVED_BY,
  PACKAGE_FOLDERS,
  PACKAGE_SOURCES,
  PROJECT_SOURCES,
  type Sources,
  SPELLINGS,
  systemSources,
} from '../data/sources.ts';
import { namesIn } from '../files.ts';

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
  plugin?: { name: string; folder: string };
}

const withSlashes = (path: string): string => (sep === '/' ? path : path.replaceAll(sep, '/'));

/** A path outside the project, with `~` for the home folder. */
export const shownOutside = (path: string, { userHome }: Machine): string =>
  withSlashes(path.startsWith(userHome + sep) ? `~${path.slice(userHome.length)}` : path);

/** The reverse: a path as output or a config gives it. */
export const located = (shown: string, { root, userHome }: Machine): string =>
  /^~(?:[/\\]|$)/.test(shown) ? resolve(userHome, shown.slice(2)) : resolve(root, shown);

export function whereIs(path: string, machine: Machine): Pick<Place, 'scope' | 'shown'> {
  const inProject = machine.root === machine.userHome ? undefined : pathWithin(machine.root, path);
  return inProject === undefined
    ? { scope: 'global', shown: shownOutside(path, machine) }
    : { scope: 'project', shown: inProject || '.' };
}

/** The paths under `folder` that fit the pattern. They need not exist past its last `*`. */
export function matching(folder: string, pattern: string): string[] {
  if (!pattern.includes('*')) return [folder + sep + (sep === '/' ? pattern : pattern.replaceAll('/', sep))];
  const [segment = '', ...rest] = pattern.split('/');
  const [start = '', end] = segment.split('*');
  const fits = (name: string): boolean => name.startsWith(start) && name.endsWith(end ?? '') && name[0] !== '.';
  const paths = (end === undefined ? [segment] : namesIn(folder).filter(fits)).map((name) => folder + sep + name);
  return rest.length > 0 ? paths.flatMap((path) => matching(path, rest.join('/'))) : paths;
}

/** A pattern that fits nothing still gets a place, and so its line in the search log. */
function placesOf(
  sources: Sources,
  scope: Place['scope'],
  start: (pattern: string) => [string, string],
  show: (path: string) => string,
): Place[] {
  return Object.entries(sources).flatMap(([host, formats]) =>
    Object.entries(formats).flatMap(([pattern, format]) => {
      const [folder, inside] = start(pattern);
      const source = show(folder + sep + inside);
      const paths = matching(folder, inside);
      if (paths.length === 0) paths.push(join(folder, inside.replaceAll('*', '_')));
      return paths.map((path): Place => ({ host, scope, source, path, shown: show(path), format }));
    }),
  );
}

export function projectPlaces({ root }: Machine): Place[] {
  const show = (path: string): string => withSlashes(path.slice(root.length + 1));
  const respelt = (place: Place): Place => {
    const spellings = SPELLINGS[place.source];
    const shown = spellings && [place.source, ...spellings].find((name) => existsSync(join(root, name)));
    return shown ? { ...place, shown, path: join(root, shown) } : place;
  };
  const inPackages = PACKAGE_FOLDERS.flatMap((parent) =>
    matching(root, `${parent}/*`)
      .filter((folder) => ['.claude', '.agents', '.cursor'].some((name) => existsSync(folder + sep + name)))
      .flatMap((folder) => placesOf(PACKAGE_SOURCES, 'project', (pattern) => [folder, pattern], show))
      .map((place) => ({ ...place, source: `${parent}/*` })),
  );
  return [...placesOf(PROJECT_SOURCES, 'project', (pattern) => [root, pattern], show).map(respelt), ...inPackages];
}

function startInHome(path: string, { userHome, env }: Machine): [folder: string, inside: string] {
  if (path === '.claude.json') return [env.CLAUDE_CONFIG_DIR ? resolve(env.CLAUDE_CONFIG_DIR) : userHome, path];
  const folder = path.split('/', 1)[0] ?? '';
  const moved = env[MOVED_BY[folder] ?? ''];
  return moved ? [resolve(moved), path.slice(folder.length + 1)] : [userHome, path];
}

export const inHome = (path: string, machine: Machine): string => join(...startInHome(path, machine));

export const homePlaces = (machine: Machine): Place[] =>
  placesOf(
    homeSources(machine.root),
    'global',
    (pattern) => startInHome(pattern, machine),
    (path) => shownOutside(path, machine),
  );

/** With HOME set to another folder than the account's, the caller wants a machine of its own, and gets none of these. */
export async function systemPlaces(machine: Machine, systemRoot: string | undefined): Promise<Place[]> {
  const root = systemRoot ? located(systemRoot, machine) : parse(machine.userHome).root;
  if (!systemRoot) {
    const { userInfo } = await import('node:os');
    try {
      if (userInfo().homedir !== machine.userHome) return [];
    } catch {
      return [];
    }
  }
  return placesOf(
    systemSources(process.platform),
    'global',
    (pattern) => [root.replace(/[/\\]$/, ''), pattern],
    withSlashes,
  );
}
