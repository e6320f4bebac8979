// Holds back all by which a project would reach outside itself, until `keelson trust` has agreed to it.
import { dirname, resolve } from 'node:path';
import type { Text } from '@keelson/protocol';
import {
  confine,
  gitProgramsIn,
  isAgreed,
  linksOutOf,
  pathWithin,
  realPath,
  redact,
  setAsideBroughtState,
  sharedGitFolder,
  stampFor,
  takeBackBroughtState,
  Workspace,
} from '@keelson/workspace';
import type { Config } from './config.ts';
import { type Consent, readAgreed, readConsent } from './consent.ts';
import { keelsonHome, userHome } from './homes.ts';
import { messages } from './messages.ts';
import { entryOf, type Slot } from './slots.ts';
import { isFromRelease } from './unstamped-state.ts';

export interface Boundary {
  root: string;
  /** Why each thing was held back. It grows while the process works. */
  held: Text[];
}

export function drawBoundary(root: string, consent: Consent): Boundary {
  let agreed: string[] | undefined;
  const boundary: Boundary = { root, held: [] };
  stampFor(keelsonHome());
  // What the home folder holds is the user's own.
  const isHome = pathWithin(root, realPath(userHome())) !== undefined || dirname(realPath(keelsonHome())) === root;
  confine(
    isHome ? undefined : { root, agreed: () => (agreed ??= readAgreed(root)), hold: (why) => boundary.held.push(why) },
  );
  if (isHome) return boundary;
  setAsideBroughtState(root, (folder) => isFromRelease(folder, consent));
  // Worktrees share the memory of the main one.
  const main = dirname(sharedGitFolder(root) ?? resolve(root, '.git'));
  if (main !== root && main !== realPath(userHome()))
    setAsideBroughtState(main, (folder) => isFromRelease(folder, readConsent(main)));
  return boundary;
}

/** The options of a plugin that name a folder or an address outside the project, each as it is agreed to. */
function outwardOptions(root: string, { manifest, options, enabled }: Slot): [name: string, value: string][] {
  const isInside = (place: unknown): boolean =>
    typeof place === 'string' &&
    !/^[~$]|:/.test(place) &&
    pathWithin(root, realPath(resolve(root, place))) !== undefined;
  return Object.entries((enabled && options) || {}).flatMap(([name, value]) =>
    manifest.outward?.includes(name) && ![value].flat().every(isInside)
      ? [[name, `plugins.${manifest.name}.${name}: ${JSON.stringify(value)}`]]
      : [],
  );
}

export function withinBoundary(slot: Slot, { root, held }: Boundary): Slot {
  const waiting = outwardOptions(root, slot).filter(([, value]) => !isAgreed(value));
  if (waiting.length === 0) return slot;
  held.push(...waiting.map(([, setting]) => messages.optionHeld({ setting: redact(setting) })));
  const kept = Object.entries(slot.options ?? {}).filter(([name]) => !waiting.some(([each]) => each === name));
  return { ...slot, options: Object.fromEntries(kept) };
}

const programsWithin = (workspace: Workspace): string[] => [
  ...gitProgramsIn(workspace.root),
  ...workspace.innerRepositories.flatMap((path) => workspace.submodule(path) ?? []).flatMap(programsWithin),
];

/** All that `trust` agrees to. State that was set aside comes back. */
export const openBoundary = (root: string, config: Config, plugins: Slot[]): string[] => [
  ...plugins
    .flatMap((slot) => outwardOptions(root, { ...slot, ...entryOf(config, slot.source) }))
    .map(([, each]) => each),
  ...programsWithin(new Workspace(root)),
  ...linksOutOf(root),
  ...takeBackBroughtState(root),
];
