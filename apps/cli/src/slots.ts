// Turns the config's `plugins` into what the kernel takes.

import type { Host, Plugin } from '@keelson/contracts/kernel';
import type { KernelSetup, PluginSlot } from '@keelson/kernel';
import { isKeelsonError, KeelsonError } from '@keelson/protocol';
import { BUILT_IN, type BuiltInManifest } from './built-in.ts';
import type { Config } from './config.ts';
import { readTrust } from './consent.ts';
import { importPlugin, locate } from './external.ts';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';
import { installedIn, packageOf } from './packaged.ts';

/** The build supplies them. A hook gets them without the descriptions and schemas that only a command reads. */
declare const MANIFESTS: () => BuiltInManifest[];

export interface Slot extends PluginSlot {
  /** Its key in the config. */
  source: string;
  file?: string;
  /** Of its package, if it is not the bundled one. */
  version?: string;
}

export interface Choice {
  plugins: Slot[];
  problems: NonNullable<KernelSetup['problems']>;
}

export const isBuiltIn = (name: string): boolean => Object.hasOwn(BUILT_IN, name);

const loadBuiltIn = async (name: string): Promise<Plugin> => (await BUILT_IN[name]?.())?.default as Plugin;

export function entryOf(config: Config, source: string): Pick<PluginSlot, 'enabled' | 'options'> {
  const entry = config.plugins?.[source] ?? true;
  if (typeof entry === 'boolean') return { enabled: entry };
  const { enabled, ...options } = entry;
  return { enabled: enabled !== false, options };
}

export const builtInSlots = (config: Config): Slot[] =>
  MANIFESTS().map((manifest) => {
    const { name: source, defaults } = manifest;
    return { source, manifest, defaults, load: () => loadBuiltIn(source), ...entryOf(config, source) };
  });

/** A plugin that cannot be used is a problem for the run to report. It never stops the others. */
export function choosePlugins(root: string, config: Config, loader: Loader): Choice {
  const choice: Choice = { plugins: builtInSlots(config), problems: [] };
  const external = Object.keys(config.plugins ?? {}).filter((name) => !isBuiltIn(name));
  const newer = installedIn(root).filter(isBuiltIn);
  const trust = external.length + newer.length > 0 ? readTrust(root) : {};
  const slotFor = (source: string, specifier = source): Slot => {
    const { file, hash, package: described } = locate(root, specifier, loader);
    const manifest = trust[hash];
    if (!manifest) throw new KeelsonError(messages.untrusted({ name: source }));
    const load = (): Promise<Plugin> => importPlugin(file, loader);
    return { source, file, version: described?.version, manifest, load, external: true, ...entryOf(config, source) };
  };
  const attempt = (work: () => void, report: (error: KeelsonError) => void = () => {}): void => {
    try {
      work();
    } catch (error) {
      if (!isKeelsonError(error)) throw error;
      report(error);
    }
  };
  // Until the project's own version is trusted, the bundled one serves.
  for (const name of newer) {
    attempt(() => choice.plugins.splice(Object.keys(BUILT_IN).indexOf(name), 1, slotFor(name, packageOf(name))));
  }
  for (const source of external) {
    attempt(
      () => choice.plugins.push(slotFor(source)),
      ({ text }) => entryOf(config, source).enabled && choice.problems.push({ source, reason: text }),
    );
  }
  return choice;
}

export const hostNames = (slots: Slot[]): string[] => slots.flatMap(({ manifest }) => manifest.host ?? []);

export async function hostNamed(name: string, slots: Slot[]): Promise<Host> {
  const host = (await slots.find(({ manifest }) => manifest.host === name)?.load())?.host;
  if (!host) throw new KeelsonError(messages.noSuchHost({ name, known: hostNames(slots).join(', ') }));
  return host;
}

export const enabledHosts = (slots: Slot[]): Promise<Host[]> =>
  Promise.all(hostNames(slots.filter(({ enabled }) => enabled)).map((name) => hostNamed(name, slots)));
