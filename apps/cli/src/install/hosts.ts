import { existsSync } from 'node:fs';
import type { Host, Installer, InstallSite, Scope } from '@keelson/contracts/kernel';
import { launchCommand, programOnPath } from '@keelson/plugin-kit/install';
import type { Invocation } from '../invocation.ts';
import { hostNamed, hostNames } from '../slots.ts';
import { messages } from './messages.ts';

export interface KnownHost {
  name: string;
  /** The plugin that brings it. */
  plugin: string;
  enabled: boolean;
  installer: Installer;
  isPresent(scope: Scope): boolean;
}

export const siteOf = ({ settings: { project } }: Invocation, scope: Scope): InstallSite => {
  return { scope, project, env: process.env, launch: launchCommand };
};

/** A host without an installer cannot say whether it is there, and its user sets it up. */
const byHand = ({ name }: Host): Installer => ({
  title: name,
  traces: () => ({ programs: [], paths: [] }),
  edits: () => [],
  assetFiles: () => [],
  caveats: () => [messages.noInstaller({ host: name })],
});

/** Those with these names, or else all. */
export function knownHosts(invocation: Invocation, names?: string[]): Promise<KnownHost[]> {
  const { plugins } = invocation.settings;
  const wanted = new Set(names?.flatMap((list) => list.toLowerCase().split(',')) ?? hostNames(plugins));
  return Promise.all(
    [...wanted].map(async (name) => {
      const host = await hostNamed(name, plugins);
      const installer = (await host.installer?.()) ?? byHand(host);
      const slot = plugins.find(({ manifest }) => manifest.host === name);
      const hasTraces = (scope: Scope): boolean => {
        const { programs, paths } = installer.traces(siteOf(invocation, scope));
        return paths.some(existsSync) || programs.some((program) => programOnPath(program, process.env));
      };
      const isPresent = (scope: Scope): boolean => hasTraces('global') || (scope === 'project' && hasTraces(scope));
      return { name, plugin: slot?.source ?? name, enabled: !!slot?.enabled, installer, isPresent };
    }),
  );
}
