// Runs at build time.
import { checkPlugins, type Manifest, manifestOf, type Plugin } from '@keelson/kernel';
import { BUILT_IN } from './built-in.ts';

export async function manifests(): Promise<Manifest[]> {
  const plugins = await Promise.all(Object.values(BUILT_IN).map(async (load) => (await load()).default as Plugin));
  const slots = plugins.map((plugin) => ({ manifest: manifestOf(plugin), load: async () => plugin, enabled: true }));
  checkPlugins(slots);
  return slots.map(({ manifest }) => manifest);
}
