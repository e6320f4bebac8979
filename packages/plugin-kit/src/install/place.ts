import type { Asset, Context, HostFile, Installer, Scope, Site } from '@keelson/contracts/kernel';
import { KeelsonError } from '@keelson/protocol';
import { readText, realPath, writeAtomically } from '@keelson/workspace';
import { messages } from './messages.ts';
import { seal, sealOf } from './ownership.ts';

export interface Placement extends HostFile {
  host: string;
  /** `taken`: somebody else's file is there, or one that was edited by hand, and it was left alone. */
  status: 'created' | 'updated' | 'unchanged' | 'taken';
}

export interface PlaceOptions {
  /** Goes into the file's seal. Only the same owner may replace the file. */
  owner: string;
  /** By name. One that is not enabled, or has no such kind of asset, gets no placement. */
  hosts: string[];
  /** The default is `project`. */
  scope?: Scope;
  /** Says what would happen, and writes nothing. */
  dryRun?: boolean;
}

/** An asset's files in one host, sealed. */
export function sealedFiles(installer: Installer, asset: Asset, owner: string, site: Site): HostFile[] {
  if (!/^[a-z0-9][a-z0-9-]{0,63}$/.test(asset.name)) {
    throw new KeelsonError(messages.badAssetName({ owner, name: asset.name }));
  }
  const description = asset.description.replace(/\s+/g, ' ').trim();
  return installer
    .assetFiles({ ...asset, description }, site)
    .map(({ path, text }) => ({ path, text: seal(path, text, owner) }));
}

/** Puts an asset into hosts' own folders at run time. Unlike those of `Plugin.assets`, it stays after `uninstall`. */
export async function placeAsset(
  context: Pick<Context, 'hosts' | 'project' | 'env'>,
  asset: Asset,
  { owner, hosts, scope = 'project', dryRun }: PlaceOptions,
): Promise<Placement[]> {
  const site = { scope, project: context.project, env: context.env };
  const placements: Placement[] = [];
  for (const host of await context.hosts()) {
    const installer = hosts.includes(host.name) ? await host.installer?.() : undefined;
    for (const file of installer ? sealedFiles(installer, asset, owner, site) : []) {
      const status = statusOf(file, owner);
      if (!dryRun && (status === 'created' || status === 'updated')) writeAtomically(realPath(file.path), file.text);
      placements.push({ ...file, host: host.name, status });
    }
  }
  return placements;
}

function statusOf({ path, text }: HostFile, owner: string): Placement['status'] {
  const present = readText(path);
  if (present === undefined) return 'created';
  if (present.replaceAll('\r\n', '\n') === text) return 'unchanged';
  const found = sealOf(present);
  return found?.intact && found.owner === owner ? 'updated' : 'taken';
}
