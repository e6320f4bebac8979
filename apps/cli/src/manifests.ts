// Runs at build time.
import { checkPlugins, type Manifest, manifestOf, type Plugin } from '@keelson/kernel';
import { validate } from '@keelson/protocol';
import { BUILT_IN } from './built-in.ts';

export type BuiltInManifest = Manifest & { defaults?: unknown };

export async function manifests(): Promise<BuiltInManifest[]> {
  const slots = [];
  for (const load of Object.values(BUILT_IN)) {
    const plugin = (await load()).default as Plugin;
    const options = plugin.options && (await validate(plugin.options, {}));
    const manifest = { ...manifestOf(plugin), defaults: options?.ok ? options.value : undefined };
    slots.push({ manifest, load: async () => plugin, enabled: true });
  }
  checkPlugins(slots);
  return slots.map(({ manifest }) => manifest);
}
