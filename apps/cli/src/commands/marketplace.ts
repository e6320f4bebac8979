import { join } from 'node:path';
import { wholeFile } from '@keelson/plugin-kit/install';
import { knownHosts, siteOf } from '../install/hosts.ts';
import { messages } from '../install/messages.ts';
import { type ConsentFlags, propose } from '../install/propose.ts';
import { MARKETPLACE, planFor } from '../install/setup.ts';
import { type Invocation, kernelOf, type Result, requireUser } from '../invocation.ts';
import { quoted } from '../launcher.ts';

/** It writes only in Keelson's own home, so it does not ask. */
export async function marketplace(flags: ConsentFlags, version: string, invocation: Invocation): Promise<Result> {
  if (!flags.dryRun) requireUser(invocation, 'marketplace');
  const folder = join(invocation.settings.project.home, 'marketplace');
  const assets = (await kernelOf(invocation.settings).assets()).filter(({ scope }) => scope !== 'project');
  const bundles = (await knownHosts(invocation)).flatMap(
    ({ installer }) => installer.bundle?.(assets, siteOf(invocation, 'global'), { folder, version }) ?? [],
  );
  const targets = bundles.flatMap(({ files }) => files).map(wholeFile);
  const plan = planFor(invocation, targets, { place: MARKETPLACE, hosts: [], chosen: true, assets: 'none' });

  const commands = bundles.flatMap((bundle) => bundle.commands);
  const lines = commands.map(
    (words) => `  ${words.map((word) => (/^[\w@:/\\.-]+$/.test(word) ? word : quoted(word))).join(' ')}`,
  );
  const said = [messages.installBundle({ folder }), ...lines];
  return propose(
    plan,
    { idle: said, done: () => said, output: { folder, commands } },
    { ...flags, yes: true },
    invocation,
  );
}
