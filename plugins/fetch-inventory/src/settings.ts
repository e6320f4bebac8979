// The settings with which hosts switch things off or name more folders. A broken file gets its warning from the scan.

import { join } from 'node:path';
import { stringOf } from '@keelson/plugin-kit/host';
import { textAt } from './files.ts';
import { SKILLS, WORKSPACES } from './formats/layouts.ts';
import { json, json5, listOf, type Table, tableAt, toml } from './formats/syntax.ts';
import { inHome, located, type Machine, type Place, whereIs } from './where/places.ts';

export interface HostSettings {
  isOff(host: string, plugin: string): boolean;
  /** By host: its own tools that a setting denies. */
  denied: Record<string, string[]>;
  /** Servers of `.mcp.json` that the user has refused. */
  refusedServers: string[];
  openclaw: { places: Place[]; plugins: string[] };
}

async function tableOf(path: string, parse: (text: string, file: string) => Table | Promise<Table>): Promise<Table> {
  try {
    const text = textAt(path, path);
    return text ? await parse(text, path) : {};
  } catch {
    return {};
  }
}

const stringsOf = (value: unknown): string[] => listOf(value).flatMap((each) => stringOf(each) ?? []);

function openclawPlaces(config: Table, machine: Machine): Place[] {
  const agents = tableAt(config, 'agents');
  const workspaces = [agents.defaults, ...listOf(agents.list), ...Object.values(tableAt(agents, 'entries'))].flatMap(
    (agent) => stringOf(tableAt(agent).workspace) ?? [],
  );
  const folders = [
    ...stringsOf(tableAt(config, 'skills', 'load').extraDirs).map((folder) => [folder, SKILLS] as const),
    ...workspaces.flatMap((folder) => [[folder, WORKSPACES] as const, [`${folder}/skills`, SKILLS] as const]),
  ];
  return folders.map(([folder, format]) => {
    const path = located(folder, machine);
    const where = whereIs(path, machine);
    return { ...where, host: 'openclaw', source: 'folders named in openclaw.json', path, format };
  });
}

export async function hostSettingsOf(machine: Machine): Promise<HostSettings> {
  // Later files overrule earlier ones, as in the hosts.
  const layers = (name: string, ...more: string[]): string[] => [
    inHome(name, machine),
    ...[name, ...more].map((each) => join(machine.root, each)),
  ];
  const claude = await Promise.all(
    layers('.claude/settings.json', '.claude/settings.local.json').map((path) => tableOf(path, json)),
  );
  const codex = await Promise.all(layers('.codex/config.toml').map((path) => tableOf(path, toml)));
  const openclaw = await tableOf(inHome('.openclaw/openclaw.json', machine), json5);
  const switches: Record<string, Table> = {
    claude: Object.assign({}, ...claude.map((each) => tableAt(each, 'enabledPlugins'))),
    codex: Object.assign({}, ...codex.map((each) => tableAt(each, 'plugins'))),
    openclaw: tableAt(openclaw, 'plugins', 'entries'),
  };
  return {
    isOff: (host, plugin) => switches[host]?.[plugin] === false || tableAt(switches[host], plugin).enabled === false,
    denied: {
      claude: claude.flatMap((each) => stringsOf(tableAt(each, 'permissions').deny)),
      codex: codex.findLast((each) => 'web_search' in each)?.web_search === 'disabled' ? ['web_search'] : [],
      openclaw: stringsOf(tableAt(openclaw, 'tools').deny),
    },
    refusedServers: claude.flatMap((each) => stringsOf(each.disabledMcpjsonServers)),
    openclaw: {
      places: openclawPlaces(openclaw, machine),
      plugins: stringsOf(tableAt(openclaw, 'plugins', 'load').paths).map((path) => located(path, machine)),
    },
  };
}
