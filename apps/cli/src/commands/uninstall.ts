import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { OfferedAsset, Scope } from '@keelson/kernel';
import { readBytes, realPath, sha256 } from '@keelson/workspace';
import { stopNotes } from '../echo.ts';
import { byRealPath, type Target } from '../install/files.ts';
import { type KnownHost, knownHosts, siteOf } from '../install/hosts.ts';
import { messages } from '../install/messages.ts';
import { modeTarget } from '../install/mode.ts';
import { Plan } from '../install/plan.ts';
import { type ConsentFlags, propose } from '../install/propose.ts';
import { allManifests, installationAt, manifestOf, otherInstallations } from '../install/records.ts';
import { GLOBAL, MARKETPLACE, placeOf, scopeOf } from '../install/setup.ts';
import { hostTargets, launcherTargets } from '../install/targets.ts';
import { type Invocation, kernelOf, type Result, requireUser } from '../invocation.ts';

export interface UninstallFlags extends ConsentFlags {
  host?: string[];
  global?: boolean;
}

export async function uninstall(flags: UninstallFlags, invocation: Invocation): Promise<Result> {
  if (!flags.dryRun) requireUser(invocation, 'uninstall');
  const { root } = invocation.settings.project;
  let scope = scopeOf(invocation, flags.global);
  let plan = await planRemoval(scope, flags.host, invocation);
  // With nothing in the project, it undoes an `init --global` that was run here.
  if (plan.changes.length === 0 && !installationAt(root) && installationAt(GLOBAL)?.from === root) {
    scope = 'global';
    plan = await planRemoval(scope, flags.host, invocation);
  }
  if (scope === 'project' && installationAt(GLOBAL)) plan.notes.push(messages.stillGlobal());
  const done = (count: number) => {
    if (scope === 'global') stopNotes();
    const hasData = scope === 'project' && existsSync(join(root, '.keelson', 'state'));
    return [messages.removed({ count }), ...(hasData ? [messages.dataKept()] : [])];
  };
  return propose(plan, { idle: [messages.nothingToRemove()], done }, flags, invocation);
}

async function planRemoval(scope: Scope, named: string[] | undefined, invocation: Invocation): Promise<Plan> {
  const { project } = invocation.settings;
  const place = placeOf(invocation, scope);
  const record = installationAt(place);
  const going = await knownHosts(invocation, named);
  const staying = (await knownHosts(invocation)).filter(
    ({ name }) => record?.hosts.includes(name) && !going.some((host) => host.name === name),
  );
  const wish = {
    site: siteOf(invocation, scope),
    assets: await assetsIfAny(invocation),
    assetScope: record?.assets ?? scope,
  };
  const targetsOf = (hosts: KnownHost[]) => byRealPath(hosts.flatMap(({ installer }) => hostTargets(installer, wish)));
  const [known, kept, launchers] = [
    targetsOf(going),
    targetsOf(staying),
    byRealPath(launcherTargets(invocation.loader.entry)),
  ];

  const isWhole = staying.length === 0;
  const marketplace = isWhole && scope === 'global' ? installationAt(MARKETPLACE) : undefined;
  const others = otherInstallations(place).filter((other) => other.place !== marketplace?.place);
  const inUse = new Set([...others.flatMap(({ files }) => files), ...kept.keys(), ...launchers.keys()]);
  const isRecorded = (path: string): boolean => !!record?.files.includes(path);
  // Some hosts keep a project's set-up in the home folder. That goes only with the installation that made it.
  const global =
    scope === 'project'
      ? byRealPath(going.flatMap(({ installer }) => installer.edits(siteOf(invocation, 'global'))))
      : undefined;
  const paths = new Set(
    [...known.keys(), ...(isWhole ? [...(record?.files ?? []), ...(marketplace?.files ?? [])] : [])].filter(
      (path) => !inUse.has(path) && (isRecorded(path) || !global?.has(path)),
    ),
  );

  const plan = new Plan(project);
  for (const path of paths) {
    // A file of a host that Keelson was never put in is none of its business, whatever state it is in.
    if (manifestOf(path) || mentionsKeelson(path)) plan.remove(path, known.get(path));
  }
  if (isWhole && !named && (scope === 'project' || (record?.from === project.root && !installationAt(project.root)))) {
    paths.add(undoMode(plan, modeTarget(project, project.mode)));
  }
  const isLast =
    isWhole && others.length === 0 && allManifests().every(({ path }) => paths.has(path) || launchers.has(path));
  if (isLast && (record || (!named && plan.changes.length > 0)))
    for (const [path, target] of launchers) plan.remove(path, target);

  const rest = record && {
    ...record,
    hosts: staying.map(({ name }) => name),
    chosen: true,
    files: record.files.filter((path) => !paths.has(path)),
  };
  plan.record(place, isWhole ? undefined : rest);
  if (marketplace) plan.record(MARKETPLACE, undefined);
  return plan;
}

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
