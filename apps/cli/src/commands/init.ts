import { INVENTORY } from '@keelson/contracts/fetch-inventory';
import type { Scope } from '@keelson/contracts/kernel';
import type { Mode } from '@keelson/protocol';
import { readConfigText } from '../config.ts';
import { updateConsent } from '../consent.ts';
import { type KnownHost, knownHosts, siteOf } from '../install/hosts.ts';
import { messages } from '../install/messages.ts';
import { modeTarget } from '../install/mode.ts';
import { projectChecks } from '../install/project-checks.ts';
import { type ConsentFlags, propose } from '../install/propose.ts';
import { type Installation, installationAt } from '../install/records.ts';
import { placeOf, planHosts, scopeOf } from '../install/setup.ts';
import { type Invocation, kernelOf, type Result, requireUser } from '../invocation.ts';
import { messages as common } from '../messages.ts';

export interface InitFlags extends ConsentFlags {
  host?: string[];
  global?: boolean;
  mode?: Mode;
  assets?: Installation['assets'];
}

export async function init(flags: InitFlags, invocation: Invocation): Promise<Result> {
  const { project, config, broken } = invocation.settings;
  if (broken) throw broken;
  if (!flags.dryRun) requireUser(invocation, 'init');
  const scope = scopeOf(invocation, flags.global);
  const earlier = installationAt(placeOf(invocation, scope));
  const found = await hostsFor(flags.host, scope, earlier, invocation);
  const hosts = found.length > 0 ? found : (await knownHosts(invocation)).filter(({ enabled }) => enabled).slice(0, 1);

  const assets = flags.assets ?? earlier?.assets ?? 'global';
  const plan = await planHosts(invocation, scope, hosts, {
    chosen: flags.host !== undefined || !!earlier?.chosen,
    assets: scope === 'global' && assets === 'project' ? 'global' : assets,
  });
  if (flags.mode && flags.mode !== config.mode) plan.install(modeTarget(project, flags.mode));

  const titles = hosts.map(({ installer }) => installer.title).join(', ');
  const checks = scope === 'project' ? (await projectChecks(invocation)).map(({ message }) => message) : [];
  const proposal = {
    summary: found.length > 0 ? messages.hosts({ hosts: titles }) : messages.noHostFound({ host: titles }),
    idle: [common.nothingToChange()],
    output: { hosts: hosts.map(({ name }) => name) },
    done(count: number) {
      if (flags.mode) updateConsent(project.root, { config: readConfigText(project.root), disputed: undefined });
      const steps = hosts.flatMap(({ installer }) => installer.nextSteps?.(siteOf(invocation, scope)) ?? []);
      return [common.installed({ count }), ...checks, ...steps, messages.runDoctor()];
    },
    settled: () => scanAgain(invocation),
  };
  return propose(plan, proposal, flags, invocation);
}

/** So that the first prompt finds the cache filled. The install stands without it: the plugin may be off. */
async function scanAgain({ settings }: Invocation): Promise<void> {
  await kernelOf(settings)
    .call(INVENTORY, { refresh: true })
    .catch(() => undefined);
}

/** Those that Keelson is installed in, with those that the user names, or else those that are present. */
async function hostsFor(
  named: string[] | undefined,
  scope: Scope,
  earlier: Installation | undefined,
  invocation: Invocation,
): Promise<KnownHost[]> {
  const asked = named && (await knownHosts(invocation, named)).map(({ name }) => name);
  return (await knownHosts(invocation)).filter((host) => {
    if (earlier?.hosts.includes(host.name)) return true;
    return asked?.includes(host.name) ?? (host.enabled && !earlier?.chosen && host.isPresent(scope));
  });
}
