import { resolve } from 'node:path';
import type { Context, DataOf, FetchPacket } from '@keelson/plugin-kit';
import { FolderCache } from './cache.ts';
import { claudePlugins } from './claude-plugins.ts';
import { type Found, type Reading, readingOf } from './entry.ts';
import { bundlePlaces, homePlaces, type Machine, type Place, projectPlaces, shownOutside } from './places.ts';
import { locate } from './programs.ts';
import { readFile, readFolder } from './read.ts';

export interface Options {
  roots?: string[];
}

type SearchLog = DataOf<typeof FetchPacket>['capabilityDiscovery']['searchLog'];

export interface Scan {
  capabilities: Found[];
  searchLog: SearchLog;
  warnings: string[];
  globalScan: 'cached' | 'scanned' | 'expired';
  machine: Machine;
}

/** When places share a line of the log, the first of these that any of them has is the line's. */
const STATUS_ORDER: Reading['status'][] = ['found', 'unreadable', 'empty', 'absent'];

/**
 * Reads the project itself even for a run in a copy of it: the copy lacks ignored files, such as local settings,
 * and they are as much what the user can do.
 */
export async function scan({ project, env, options, now }: Context<Options>, refresh = false): Promise<Scan> {
  const machine: Machine = { root: project.root, userHome: project.userHome, env };
  const cache = new FolderCache(project.home, now(), refresh);
  const read = async (place: Place): Promise<Reading> => {
    if (typeof place.format === 'function') return readFile(place, place.format);
    return place.scope === 'global' ? cache.read(place, place.format) : (await readFolder(place, place.format)).reading;
  };

  const plugins = claudePlugins(machine);
  const roots = (options.roots ?? []).flatMap((root) => {
    const folder = /^~[/\\]/.test(root) ? resolve(project.userHome, root.slice(2)) : resolve(project.root, root);
    return bundlePlaces(folder, 'any', machine);
  });
  const readings: [source: string, Reading][] = [];
  for (const place of [...projectPlaces(machine), ...homePlaces(machine), ...roots, ...plugins.places]) {
    readings.push([place.source, await read(place)]);
  }
  cache.save();
  readings.push([plugins.source, plugins.reading]);
  const declared = capabilitiesIn(readings);
  const tools = toolsFor(declared, machine);

  return {
    capabilities: [...declared, ...tools.found],
    searchLog: searchLogOf([...readings, ['PATH', tools]]),
    warnings: [...new Set(readings.flatMap(([, { warnings }]) => warnings))],
    globalScan: cache.expired ? 'expired' : cache.sufficed ? 'cached' : 'scanned',
    machine,
  };
}

/** Within a host, the first of a name shadows the rest: the project's comes before the user's and a plugin's. */
function capabilitiesIn(readings: [string, Reading][]): Found[] {
  const owners = new Map<string, Found>();
  for (const capability of readings.flatMap(([, { found }]) => found)) {
    const key = `${capability.host} ${capability.kind} ${capability.name}`;
    if (!owners.has(key)) owners.set(key, capability);
  }
  return [...owners.values()];
}

/** The programs that a project with these scripts depends on. */
export function programsFor(capabilities: Found[]): string[] {
  const runners = capabilities.flatMap(({ kind, needs }) => (kind === 'script' && needs?.program) || []);
  return [...new Set(['git', ...runners])];
}

function toolsFor(declared: Found[], machine: Machine): Reading {
  const found = programsFor(declared).flatMap((name): Found[] => {
    const path = locate(name, machine);
    return path ? [{ name, kind: 'tool', host: 'any', scope: 'global', path: shownOutside(path, machine) }] : [];
  });
  return readingOf(found, []);
}

function searchLogOf(readings: [string, Reading][]): SearchLog {
  const lines = new Map<string, SearchLog[number]>();
  for (const [source, { status, found }] of readings) {
    const line = lines.get(source) ?? { source, status, count: 0 };
    if (STATUS_ORDER.indexOf(status) < STATUS_ORDER.indexOf(line.status)) line.status = status;
    line.count += found.length;
    lines.set(source, line);
  }
  return [...lines.values()];
}
