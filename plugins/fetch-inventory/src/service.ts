import type { Capability, InventoryApi } from '@keelson/contracts/fetch-inventory';
import type { Context } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { splitFrontmatter } from '@keelson/workspace/frontmatter';
import { auditDependencies } from './dependencies.ts';
import { withoutNeeds } from './entry.ts';
import { startOf } from './files.ts';
import type { Output } from './operations.ts';
import type { Options } from './options.ts';
import { retrievalOf } from './retrieval.ts';
import { machineOf, type Scan, scan } from './scan.ts';
import { launchOf } from './servers.ts';
import { located, type Machine } from './where/places.ts';

const BODY_CHARS = 2_000;
const FRONTMATTER_BYTES = 2_048;

/** One scan, shared by Fetch and whoever asks for the inventory. */
export interface Scanner {
  latest(): Promise<Scan>;
  /** Past the cache, and at most once in a process. */
  refreshed(): Promise<Scan>;
}

export function scannerOf(context: Context<Options>): Scanner {
  let [cached, fresh]: (Promise<Scan> | undefined)[] = [];
  return {
    latest() {
      cached ??= fresh ?? scan(context);
      return fresh ?? cached;
    },
    refreshed() {
      fresh ??= scan(context, true);
      return fresh;
    },
  };
}

/** Only a definition has a body. Any other file is a config or a program, and may hold credentials. */
function bodyOf({ path, bytes, kind }: Capability, chars: number, machine: Machine): string {
  if (!bytes || kind === 'script' || !/\.(?:mdc?|toml)$/i.test(path)) return '';
  try {
    const text = startOf(located(path, machine), Math.min(bytes, FRONTMATTER_BYTES + chars * 2));
    const body = /\.toml$/i.test(path)
      ? (/^developer_instructions\s*=\s*("""|'''|"|')([\s\S]*?)(?:\1|(?![\s\S]))/m.exec(text)?.[2] ?? '')
      : splitFrontmatter(text).body;
    return redact(body).trim().slice(0, chars);
  } catch {
    // It went since the scan, which warns of it next time.
    return '';
  }
}

export function inventoryOf(context: Context<Options>, { latest, refreshed }: Scanner): Required<InventoryApi> {
  return {
    capabilities: async () => (await latest()).capabilities.map(withoutNeeds),
    refresh: async () => (await refreshed()).capabilities.map(withoutNeeds),
    revision: async () => (await latest()).revision(),
    dependencies: async () => auditDependencies(await latest()),
    async bodies(capabilities, chars = BODY_CHARS) {
      const machine = machineOf(context);
      return capabilities.map((capability) => bodyOf(capability, chars, machine));
    },
    async launch(server) {
      const { capabilities, machine, settings } = await latest();
      const found = capabilities.find(({ kind, name }) => kind === 'mcp' && name === server);
      const refused = found?.path === '.mcp.json' && settings.refusedServers.includes(server);
      return found && !refused ? launchOf(found, machine) : undefined;
    },
  };
}

export async function listing(context: Context<Options>, host: string, refresh = false): Promise<Output> {
  const result = await scan(context, refresh);
  const { capabilities, searchLog, warnings, globalScan } = result;
  const [dependencies, retrieval] = [auditDependencies(result, host), retrievalOf(host, result)];
  return { capabilities: capabilities.map(withoutNeeds), searchLog, warnings, globalScan, dependencies, retrieval };
}
