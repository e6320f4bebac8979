// The files that an installation is made of.
import type { HostFile, Installer, InstallSite, OfferedAsset } from '@keelson/contracts/kernel';
import { sealedFiles, sealOf, wholeFile } from '@keelson/plugin-kit/install';
import { readText } from '@keelson/workspace';
import { launchers } from '../launcher.ts';
import { blockTarget } from './block.ts';
import type { Target } from './files.ts';
import type { Installation } from './records.ts';

export interface Wish {
  site: InstallSite;
  assets: OfferedAsset[];
  /** Where reusable assets go. */
  assetScope: Installation['assets'];
}

export const sealedTarget = ({ path, text }: HostFile): Target => ({
  path,
  own: true,
  edit(present) {
    const isCurrent = present.replaceAll('\r\n', '\n').trimEnd() === text.trimEnd();
    return present === '' || (sealOf(present)?.intact && !isCurrent) ? text : present;
  },
  revert: (present) => (sealOf(present)?.intact ? '' : present),
});

export const launcherTargets = (entry: string): Target[] =>
  launchers(entry).map((file) => ({ ...wholeFile(file), mode: 0o755 }));

/** A host may keep its hooks and its servers in one file. */
function oneForEachFile(edits: Target[]): Target[] {
  const byPath = new Map<string, Target>();
  for (const next of edits) {
    const first = byPath.get(next.path);
    const both = first && {
      path: next.path,
      edit: (text: string, file: string) => next.edit(first.edit(text, file), file),
      revert(text: string, file: string, original: string) {
        const rest = next.revert?.(text, file, original) ?? text;
        return first.revert?.(rest, file, original) ?? rest;
      },
    };
    byPath.set(next.path, both ?? next);
  }
  return [...byPath.values()];
}

export function hostTargets(installer: Installer, wish: Wish): Target[] {
  const body = wish.assets.flatMap(({ kind, body }) => (kind === 'instructions' ? body.trim() : [])).join('\n\n');
  const instructions = body && installer.instructionsFile?.(wish.site);
  const own = installer.ownInstructions?.(wish.site);
  const free = assetFiles(installer, wish).filter((files) => !files.some(({ path }) => isForeign(path)));
  return [
    ...oneForEachFile(installer.edits(wish.site)),
    ...(instructions ? [blockTarget(instructions, own ? `${body}\n\n${own}` : body)] : []),
    ...free.flat().map(sealedTarget),
  ];
}

/** Where an asset would go, and a file of the user's or one that they edited is in the way. */
export const takenPaths = (installer: Installer, wish: Wish): string[] =>
  assetFiles(installer, wish)
    .flat()
    .flatMap(({ path }) => (readText(path) && !sealOf(readText(path) ?? '')?.intact ? path : []));

function isForeign(path: string): boolean {
  const text = readText(path);
  return !!text && !sealOf(text);
}

/** The files of each asset. */
function assetFiles(installer: Installer, { site, assets, assetScope }: Wish): HostFile[][] {
  return assets.flatMap((asset) => {
    const scope = asset.scope ?? assetScope;
    const isOutOfReach = scope === 'project' && site.scope === 'global';
    if (asset.kind === 'instructions' || assetScope === 'none' || scope === 'none' || isOutOfReach) return [];
    return [sealedFiles(installer, asset, asset.owner, { ...site, scope })];
  });
}
