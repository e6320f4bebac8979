import { join } from 'node:path';
import type { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { type Context, type DataOf, textOf } from '@keelson/plugin-kit';
import { checksum } from '@keelson/workspace';
import { FolderCache } from './cache.ts';
import { HOST_TOOLS, PROGRAMS } from './data/registry.ts';
import { absent, type Found, type Reading, readingOf } from './entry.ts';
import { isMissing } from './files.ts';
import type { Options } from './options.ts';
import { locate, programsFor } from './programs.ts';
import { readFile } from './read.ts';
import { type HostSettings, hostSettingsOf } from './settings.ts';
import { type ProjectData, projectDataOf } from './support.ts';
import { homePlaces, type Machine, type Place, projectPlaces, shownOutside, systemPlaces } from './where/places.ts';
import { installedPlugins } from './where/plugins.ts';

type SearchLog = DataOf<typeof FetchPacket>['capabilityDiscovery']['searchLog'];
type Readings = [source: string, Reading][];

export interface Scan {
  capabilities: Found[];
  searchLog: SearchLog;
  warnings: string[];
  globalScan: 'cached' | 'scanned' | 'expired';
  /** The config files that were read, with all that they declare. */
  configs: [Place, Found[]][];
  revision(): string;
  machine: Machine;
  settings: HostSettings;
  data: ProjectData;
}

/** When places share a line of the log, the first of these that any of them has is the line's. */
const STATUS_ORDER: Reading['status'][] = ['found', 'unreadable', 'empty', 'absent'];

/** A project with fewer definitions than these gets no cache file. */
const LEAST_WORTH_CACHING = 40;

export const machineOf = ({ project, env }: Context<Options>): Machine => ({
  root: project.root,
  userHome: project.userHome,
  env,
});

/**
 * Reads the project itself even for a run in a copy of it: the copy lacks ignored files, such as local settings,
 * and they are as much what the user can do.
 */
export async function scan(context: Context<Options>, refresh = false): Promise<Scan> {
  const { project, options, now } = context;
  const machine = machineOf(context);
  const global = new FolderCache(join(project.home, 'inventory.json'), now(), refresh);
  const own = new FolderCache(
    join(project.home, 'inventories', `${checksum(project.root) >>> 0}.json`),
    now(),
    refresh,
  );
  const settings = await hostSettingsOf(machine);
  const plugins = installedPlugins(machine, settings, options.roots ?? []);
  const places = [
    ...projectPlaces(machine),
    ...homePlaces(machine),
    ...settings.openclaw.places,
    ...(await systemPlaces(machine, options.systemRoot)),
    ...plugins.places,
  ];

  const [readings, configs]: [Readings, Scan['configs']] = [[], []];
  for (const place of places) {
    const { format } = place;
    const isFile = typeof format === 'function';
    if (isMissing(place.path)) {
      readings.push([place.source, absent()]);
      continue;
    }
    const reading = await (isFile
      ? readFile(place, format)
      : (place.scope === 'project' ? own : global).read(place, format));
    if (isFile && reading.found.length > 0) configs.push([place, reading.found]);
    readings.push([place.source, reading]);
  }
  global.save();
  own.save(LEAST_WORTH_CACHING);
  // A plugin's own folder says more of it than the line that switches it on.
  readings.unshift(...plugins.readings);
  const declared = capabilitiesIn(readings);
  const tools: Readings = [
    ['PATH', programsOn(declared, machine)],
    ['built-in tools', toolsOfHosts(declared, settings)],
  ];
  const capabilities = declared.concat(...tools.map(([, { found }]) => found));
  const data = projectDataOf(machine);
  data.registered.unshift(...(options.dependencies ?? []));
  const warnings = [...readings.flatMap(([, reading]) => reading.warnings), ...data.warnings];

  return {
    capabilities,
    searchLog: [...searchLogOf([...readings, ...tools]), ...data.log],
    warnings: [...new Set(warnings.map((warning) => textOf(warning)))],
    globalScan: global.expired ? 'expired' : global.sufficed ? 'cached' : 'scanned',
    configs,
    revision: () => revisionOf([...readings, ...tools]),
    machine,
    settings,
    data,
  };
}

function revisionOf(readings: Readings): string {
  const parts = readings.map(
    ([, { revision, found }]) => revision ?? found.map(({ name, description }) => name + description).join(),
  );
  return String(checksum(parts.join('\n')) >>> 0);
}

/**
 * Within a host, the first of a name shadows the rest: the project's comes before the user's.
 * A host keeps a plugin's names apart, so there only a true copy collapses.
 */
function capabilitiesIn(readings: Readings): Found[] {
  const owners = new Map<string, Found[]>();
  const kept: Found[] = [];
  for (const [, { found }] of readings) {
    for (const capability of found) {
      const { name, host, kind, plugin, description } = capability;
      const namesakes = owners.get(name);
      const isCopy = namesakes?.some(
        (other) => other.host === host && other.kind === kind && (!plugin || other.description === description),
      );
      if (isCopy) continue;
      if (namesakes) namesakes.push(capability);
      else owners.set(name, [capability]);
      kept.push(capability);
    }
  }
  return kept;
}

function programsOn(declared: Found[], machine: Machine): Reading {
  const found = [...new Set([...programsFor(declared), ...Object.keys(PROGRAMS)])].flatMap((name): Found[] => {
    const path = locate(name, machine);
    return path ? [{ name, kind: 'tool', host: 'any', scope: 'global', path: shownOutside(path, machine) }] : [];
  });
  return readingOf(found);
}

/** Of the hosts that have anything set up here. */
function toolsOfHosts(declared: Found[], { denied }: HostSettings): Reading {
  const found = Object.entries(HOST_TOOLS)
    .filter(([host]) => declared.some((capability) => capability.host === host))
    .flatMap(([host, tools]) =>
      Object.keys(tools)
        .filter((name) => !denied[host]?.includes(name))
        .map((name): Found => ({ name, kind: 'tool', host, scope: 'builtin', path: host })),
    );
  return readingOf(found);
}

function searchLogOf(readings: Readings): SearchLog {
  const lines = new Map<string, SearchLog[number]>();
  for (const [source, { status, found }] of readings) {
    const line = lines.get(source) ?? { source, status, count: 0 };
    if (STATUS_ORDER.indexOf(status) < STATUS_ORDER.indexOf(line.status)) line.status = status;
    line.count += found.length;
    lines.set(source, line);
  }
  return [...lines.values()];
}
