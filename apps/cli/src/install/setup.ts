// The plan that brings one installation to what this version of Keelson would install.
import type { Scope } from '@keelson/contracts/kernel';
import { type Invocation, kernelOf } from '../invocation.ts';
import { byRealPath, nameOf, type Target } from './files.ts';
import { type KnownHost, siteOf } from './hosts.ts';
import { messages } from './messages.ts';
import { Plan } from './plan.ts';
import { type Installation, installationAt, otherInstallations } from './records.ts';
import { hostTargets, launcherTargets, takenPaths } from './targets.ts';

export const GLOBAL = 'global';
export const MARKETPLACE = 'marketplace';

export const placeOf = ({ settings }: Invocation, scope: Scope): string =>
  scope === 'global' ? GLOBAL : settings.project.root;

/** In the home folder itself, a project's files are the user's. */
export const scopeOf = ({ settings: { project } }: Invocation, global: boolean | undefined): Scope =>
  global || project.root === project.userHome ? 'global' : 'project';

/** The files that other installations rely on. */
const filesInUse = (place: string): Set<string> => new Set(otherInstallations(place).flatMap(({ files }) => files));

/** Installs the targets and the launcher, and takes out what an earlier version put elsewhere. */
export function planFor(invocation: Invocation, targets: Target[], record: Omit<Installation, 'files' | 'from'>): Plan {
  const { project } = invocation.settings;
  const plan = new Plan(project);
  const wanted = byRealPath([...targets, ...launcherTargets(invocation.loader.entry)]);
  for (const target of wanted.values()) plan.install(target);
  const [earlier, inUse] = [installationAt(record.place), filesInUse(record.place)];
  for (const path of earlier?.files ?? []) if (!wanted.has(path) && !inUse.has(path)) plan.remove(path);
  plan.record(record.place, { ...record, from: earlier?.from ?? project.root, files: [...wanted.keys()] });
  return plan;
}

export async function planHosts(
  invocation: Invocation,
  scope: Scope,
  hosts: KnownHost[],
  choices: Pick<Installation, 'chosen' | 'assets'>,
): Promise<Plan> {
  const { settings } = invocation;
  const wish = {
    site: siteOf(invocation, scope),
    assets: await kernelOf(settings).assets(),
    assetScope: choices.assets,
  };
  const targets = hosts.flatMap(({ installer }) => hostTargets(installer, wish));
  const plan = planFor(invocation, targets, {
    ...choices,
    place: placeOf(invocation, scope),
    hosts: hosts.map(({ name }) => name),
  });
  for (const path of new Set(hosts.flatMap(({ installer }) => takenPaths(installer, wish)))) {
    plan.notes.push(messages.taken({ file: nameOf(settings.project.root, path) }));
  }
  plan.notes.push(...hosts.flatMap(({ installer }) => installer.caveats?.(wish.site) ?? []));
  return plan;
}
