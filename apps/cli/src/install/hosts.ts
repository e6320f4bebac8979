import { existsSync } from 'node:fs';
import type { Host, Installer, InstallSite, Scope } from '@keelson/contracts/kernel';
import { programOnPath } from '@keelson/plugin-kit/install';
import type { Invocation } from '../invocation.ts';
import { launchCommand } from '../launcher.ts';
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

/** A host that has only `install` cannot say whether it is there. Its user added it, so it is taken to be. */
const installerFrom = ({ name, install }: Host): Installer => ({
  title: name,
  traces: ({ project }) => ({ programs: [], paths: install ? [project.root] : [] }),
  edits: (site) => install?.(site) ?? [],
  assetFiles: () => [],
  caveats: () => (install ? [] : [messages.noInstaller({ host: name })]),
});

/** Those with these names, or else all. */
export function knownHosts(invocation: Invocation, names?: string[]): Promise<KnownHost[]> {
  const { plugins } = invocation.settings;
  const wanted = new Set(names?.flatMap((list) => list.toLowerCase().split(',')) ?? hostNames(plugins));
  return Promise.all(
    [...wanted].map(async (name) => {
      const host = await hostNamed(name, plugins);
      const installer = (await host.installer?.()) ?? installerFrom(host);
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
