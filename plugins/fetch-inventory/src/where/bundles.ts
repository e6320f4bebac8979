// The places inside one plugin, or inside a folder that is laid out like one.

import { basename, join, resolve } from 'node:path';
import type { Text } from '@keelson/plugin-kit';
import { stringOf } from '@keelson/plugin-kit/host';
import { pathWithin } from '@keelson/workspace';
import { type Format, MANIFESTS, PLUGIN_PARTS } from '../data/sources.ts';
import { namesIn, textAt, warningFor } from '../files.ts';
import { hostSettings } from '../formats/configs.ts';
import { HOOKS, SKILLS } from '../formats/layouts.ts';
import { json, listOf, type Table, tableAt } from '../formats/syntax.ts';
import { type Machine, type Place, whereIs } from './places.ts';

export interface Bundle {
  folder: string;
  host: string;
  /** Its line in the search log. */
  source: string;
  /** The name that the host knows it by, where the host keeps a list. */
  name?: string;
  /** It is a plain folder unless it has a manifest. */
  loose?: boolean;
}

export interface Contents {
  places: Place[];
  /** Undefined for a plain folder. */
  plugin?: { name: string; description?: string };
  warnings: Text[];
}

/** The parsed file, or nothing with a warning. */
export function tableIn(path: string, shown: string, warnings: Text[]): Table | undefined {
  try {
    const text = textAt(path, shown);
    return text === undefined ? undefined : json(text, shown);
  } catch (error) {
    warnings.push(warningFor(error, path, shown));
    return undefined;
  }
}

const MARKETPLACE = '.claude-plugin/marketplace.json';

export function contentsOf({ folder, host, source, name: listed, loose }: Bundle, machine: Machine): Contents {
  const { scope, shown } = whereIs(folder, machine);
  const show = (inside: string): string => (shown === '.' ? inside || '.' : inside ? `${shown}/${inside}` : shown);
  const names = namesIn(folder);
  const has = (inside: string): boolean => names.includes(inside.split('/', 1)[0] ?? '');
  const warnings: Text[] = [];
  const read = (inside: string) => (has(inside) ? tableIn(join(folder, inside), show(inside), warnings) : undefined);

  let file = '';
  let manifest: Table | undefined;
  for (file of new Set([MANIFESTS[host] ?? '', ...Object.values(MANIFESTS)])) {
    manifest = read(file);
    if (manifest) break;
  }
  // Several plugins may share a repository, whose marketplace file then says which parts are whose.
  const entries = manifest ? [] : listOf(read(MARKETPLACE)?.plugins).map((each) => tableAt(each));
  const shared = entries.find((each) => each.name === listed);
  const fields = manifest ?? shared ?? {};
  const name = listed ?? stringOf(fields.name) ?? basename(folder);
  const plugin = manifest || !loose ? { name, folder } : undefined;
  const place = (inside: string, format: Format): Place => ({
    host,
    scope,
    source,
    path: join(folder, inside),
    shown: show(inside),
    format,
    plugin,
  });

  const places = PLUGIN_PARTS.flatMap(([field, format, usual]) => {
    const named = [fields[field]].flat().flatMap((path) => {
      const inside = typeof path === 'string' ? pathWithin(folder, resolve(folder, path)) : undefined;
      return inside ?? [];
    });
    const paths = shared && named.length > 0 ? named : [...usual.filter(has), ...named];
    return paths
      .filter((path, at) => paths.findIndex((other) => `${path}/`.startsWith(`${other}/`)) === at)
      .map((path) => place(path, format));
  });
  const isInline = (field: string): boolean => Object.keys(tableAt(fields, field)).length > 0;
  if (manifest && (isInline('hooks') || isInline('mcpServers'))) places.push(place(file, hostSettings));
  if (host === 'openclaw' && has('hooks')) places.push(place('hooks', HOOKS));
  // A plugin may be one skill, and a loose folder a list of them.
  if (!has('skills') && !fields.skills && (has('SKILL.md') || (!plugin && places.length === 0)))
    places.push(place('', SKILLS));
  return { places, plugin: plugin && { name, description: stringOf(fields.description) }, warnings };
}

/** The plugins that a marketplace keeps in its own repository. */
export function pluginsOfMarketplace(folder: string, machine: Machine, warnings: Text[]): string[] {
  const folders = [MARKETPLACE, '.cursor-plugin/marketplace.json', '.agents/plugins/marketplace.json'].flatMap(
    (inside) => {
      const path = join(folder, inside);
      return listOf(tableIn(path, whereIs(path, machine).shown, warnings)?.plugins).flatMap((entry) => {
        const { source } = tableAt(entry);
        const own = stringOf(source) ?? stringOf(tableAt(source).path);
        return own && pathWithin(folder, resolve(folder, own)) ? resolve(folder, own) : [];
      });
    },
  );
  return [...new Set(folders)];
}
