import type { Manifest, Plugin } from '@keelson/contracts/kernel';
import { describeProblems, KeelsonError, validate } from '@keelson/protocol';
import { messages } from './messages.ts';
import { checkPlugins } from './order.ts';

export interface Loaded {
  plugin: Plugin;
  options: unknown;
}

/** The chosen plugins. Each is loaded when it is first needed, and at most once. */
export class Plugins {
  readonly all: readonly PluginSlot[];
  readonly enabled: readonly PluginSlot[];
  readonly #loaded = new Map<PluginSlot, Promise<Loaded>>();

  constructor(slots: readonly PluginSlot[]) {
    // The build has already checked the plugins that ship with Keelson, and any subset of them is sound.
    if (slots.some((slot) => slot.external)) checkPlugins(slots);
    this.all = slots;
    this.enabled = slots.filter((slot) => slot.enabled);
  }

  load(slot: PluginSlot): Promise<Loaded> {
    const loaded = this.#loaded.get(slot) ?? load(slot);
    this.#loaded.set(slot, loaded);
    return loaded;
  }
}

async function load(slot: PluginSlot): Promise<Loaded> {
  const plugin = await slot.load();
  if (!plugin.options) return { plugin, options: slot.options ?? {} };
  if (slot.options === undefined && slot.defaults) return { plugin, options: slot.defaults };
  const result = await validate(plugin.options, slot.options ?? {});
  if (result.ok) return { plugin, options: result.value };
  throw new KeelsonError(messages.badOptions({ plugin: plugin.name, problems: describeProblems(result.problems) }));
}

export interface PluginSlot {
  manifest: Manifest;
  load(): Promise<Plugin>;
  enabled: boolean;
  /** From the config, not yet validated. */
  options?: unknown;
  /** What `options` comes to when the config gives none. It spares a hook the validation. */
  defaults?: unknown;
  /** Not shipped with Keelson, so even a busy loop in it is cut off. */
  external?: boolean;
}
