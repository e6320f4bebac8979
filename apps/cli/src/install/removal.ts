// The plan that takes an installation out, or some of its hosts.
import type { OfferedAsset, Scope } from '@keelson/contracts/kernel';
import { readBytes, realPath, sha256 } from '@keelson/workspace';
import { type Invocation, kernelOf } from '../invocation.ts';
import { byRealPath, type Target } from './files.ts';
import { type KnownHost, knownHosts, siteOf } from './hosts.ts';
import { modeTarget } from './mode.ts';
import { Plan } from './plan.ts';
import { allManifests, type Installation, installationAt, manifestOf, otherInstallations } from './records.ts';
import { MARKETPLACE, placeOf } from './setup.ts';
import { hostTargets, launcherTargets } from './targets.ts';

export async function planRemoval(scope: Scope, named: string[] | undefined, invocation: Invocation): Promise<Plan> {
  const { project } = invocation.settings;
  const place = placeOf(invocation, scope);
  const record = installationAt(place);
  const going = await knownHosts(invocation, named);
  const staying = (await knownHosts(invocation)).filter(
    ({ name }) => record?.hosts.includes(name) && !going.some((host) => host.name === name),
  );
  const isWhole = staying.length === 0;
  const ending: Installation[] = isWhole
    ? [record, scope === 'global' ? installationAt(MARKETPLACE) : undefined].flatMap((each) => each ?? [])
    : [];
  const others = otherInstallations(place).filter((other) => !ending.some((each) => each.place === other.place));

  const wish = {
    site: siteOf(invocation, scope),
    assets: await assetsIfAny(invocation),
    assetScope: record?.assets ?? scope,
  };
  const targetsOf = (hosts: KnownHost[]) => byRealPath(hosts.flatMap(({ installer }) => hostTargets(installer, wish)));
  const known = targetsOf(going);
  const launchers = byRealPath(launcherTargets(invocation.loader.entry));
  const spared = new Set([
    ...others.flatMap(({ files }) => files),
    ...targetsOf(staying).keys(),
    ...launchers.keys(),
    // Some hosts keep a project's set-up in the home folder. That goes only with an installation that has recorded it.
    ...(scope === 'project' ? userFiles(going, invocation).filter((path) => !record?.files.includes(path)) : []),
  ]);
  const paths = new Set([...known.keys(), ...ending.flatMap(({ files }) => files)].filter((path) => !spared.has(path)));

  const plan = new Plan(project);
  // A file of a host that Keelson was never put in is none of its business, whatever state it is in.
  for (const path of paths) if (manifestOf(path) || mentionsKeelson(path)) plan.remove(path, known.get(path));
  const ownsMode = scope === 'project' || (record?.from === project.root && !installationAt(project.root));
  if (!named && ownsMode) paths.add(undoMode(plan, modeTarget(project, project.mode)));

  const hasEnded = ending.length > 0 || (!named && plan.changes.length > 0);
  const isLast = others.length === 0 && allManifests().every(({ path }) => paths.has(path) || launchers.has(path));
  if (isWhole && hasEnded && isLast) for (const [path, target] of launchers) plan.remove(path, target);

  for (const ended of ending) plan.record(ended.place, undefined);
  if (record && !isWhole) {
    const files = record.files.filter((path) => !paths.has(path));
    plan.record(place, { ...record, hosts: staying.map(({ name }) => name), chosen: true, files });
  }
  return plan;
}

const userFiles = (hosts: KnownHost[], invocation: Invocation): string[] =>
  hosts.flatMap(({ installer }) => installer.edits(siteOf(invocation, 'global'))).map(({ path }) => realPath(path));

/** A config that has been edited since is the team's own. */
function undoMode(plan: Plan, target: Target): string {
  const path = realPath(target.path);
  const bytes = readBytes(path);
  if (bytes && manifestOf(path)?.written === sha256(bytes)) plan.remove(path, target);
  else plan.forget(path);
  return path;
}

function mentionsKeelson(path: string): boolean {
  try {
    return /k\0?e\0?e\0?l\0?s\0?o\0?n/i.test(readBytes(path)?.toString('latin1') ?? '');
  } catch {
    return false;
  }
}

/** Uninstalling has to work when the config or a plugin does not. The records then say which files to look at. */
const assetsIfAny = ({ settings }: Invocation): Promise<OfferedAsset[]> =>
  kernelOf({ ...settings, broken: undefined })
    .assets()
    .catch(() => []);
