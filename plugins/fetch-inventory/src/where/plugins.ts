// Which plugins each host has installed and switched on.

import { basename, dirname, join, resolve } from 'node:path';
import type { Text } from '@keelson/plugin-kit';
import { stringOf } from '@keelson/plugin-kit/host';
import { realPath } from '@keelson/workspace';
import { absent, type Found, type Reading, readingOf } from '../entry.ts';
import { namesIn, targetAt } from '../files.ts';
import { type Table, tableAt } from '../formats/syntax.ts';
import { messages } from '../messages.ts';
import { capabilityOf } from '../read.ts';
import type { HostSettings } from '../settings.ts';
import { contentsOf, pluginsOfMarketplace, tableIn } from './bundles.ts';
import { inHome, located, type Machine, matching, type Place, shownOutside, whereIs } from './places.ts';

export interface Installed {
  places: Place[];
  readings: [source: string, Reading][];
}

/** `id` is `name@marketplace` where the host has marketplaces. */
type Install = { id?: string; folder: string; loose?: boolean };

function timeOf(folder: string): number | undefined {
  try {
    const stats = targetAt(folder);
    return stats?.isDirectory() ? stats.mtimeMs : undefined;
  } catch {
    return undefined;
  }
}

const foldersIn = (parent: string): string[] => matching(parent, '*').filter((path) => timeOf(path) !== undefined);

/** `cache/<marketplace>/<plugin>/<version>`. An update leaves the older versions behind. */
function inCache(cache: string): Install[] {
  return matching(cache, '*/*').flatMap((plugin) => {
    const [folder] = foldersIn(plugin)
      .filter((version) => !namesIn(version).includes('.orphaned_at'))
      .reverse()
      .sort((a, b) => (timeOf(b) ?? 0) - (timeOf(a) ?? 0));
    return folder ? { id: `${basename(plugin)}@${basename(dirname(plugin))}`, folder } : [];
  });
}

function inRegistry(registry: Table, { root }: Machine): Install[] {
  return Object.entries(tableAt(registry, 'plugins')).flatMap(([id, installs]) => {
    const install = [installs]
      .flat()
      .map((each) => tableAt(each))
      .find(({ projectPath }) => typeof projectPath !== 'string' || realPath(projectPath) === realPath(root));
    const folder = stringOf(install?.installPath);
    return folder ? { id, folder: resolve(folder) } : [];
  });
}

export function installedPlugins(machine: Machine, settings: HostSettings, roots: string[]): Installed {
  const result: Installed = { places: [], readings: [] };
  const add = (host: string, list: string, installs: Install[], warnings: Text[] = []): void => {
    const source = whereIs(list, machine).shown;
    const found: Found[] = [];
    for (const { id, folder, loose } of installs) {
      if (id && settings.isOff(host, id)) continue;
      const where = whereIs(folder, machine);
      if (timeOf(folder) === undefined) {
        warnings.push(id ? messages.pluginGone({ file: where.shown, id }) : messages.rootGone({ file: where.shown }));
        continue;
      }
      const line = id ? `plugin ${id}` : source;
      const contents = contentsOf({ folder, host, source: line, name: id?.split('@')[0] || id, loose }, machine);
      const { plugin } = contents;
      if (plugin && !id && settings.isOff(host, plugin.name)) continue;
      result.places.push(...contents.places);
      warnings.push(...contents.warnings);
      if (plugin)
        found.push(
          capabilityOf({ ...plugin, kind: 'plugin', name: id ?? plugin.name }, { host, ...where }, where.shown),
        );
    }
    const isThere = installs.length + warnings.length > 0 || timeOf(dirname(list)) !== undefined;
    result.readings.push([source, isThere ? readingOf(found, warnings) : absent()]);
  };
  const cached = (host: string, cache: string): void => add(host, cache, inCache(cache));
  const local = (host: string, parent: string): void =>
    add(
      host,
      parent,
      foldersIn(parent).map((folder) => ({ folder })),
    );

  for (const root of roots.map((each) => located(each, machine))) {
    const warnings: Text[] = [];
    const folders = [root, ...pluginsOfMarketplace(root, machine, warnings)];
    add(
      'any',
      root,
      folders.map((folder) => ({ folder, loose: true })),
      warnings,
    );
  }
  const registryFile = inHome('.claude/plugins/installed_plugins.json', machine);
  const warnings: Text[] = [];
  const registry = tableIn(registryFile, shownOutside(registryFile, machine), warnings);
  add('claude', registryFile, registry ? inRegistry(registry, machine) : [], warnings);
  // The cache also holds what was uninstalled, so it counts only when there is no list.
  if (!registry) cached('claude', inHome('.claude/plugins/cache', machine));
  cached('codex', inHome('.codex/plugins/cache', machine));
  local('cursor', inHome('.cursor/plugins/local', machine));
  cached('cursor', inHome('.cursor/plugins/cache', machine));
  local('openclaw', join(machine.root, '.openclaw/extensions'));
  local('openclaw', inHome('.openclaw/extensions', machine));
  for (const folder of settings.openclaw.plugins)
    add('openclaw', folder, timeOf(folder) === undefined ? [] : [{ folder }]);
  return result;
}
