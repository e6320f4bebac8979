// Runs at build time.

import { type Manifest, manifestOf, type Plugin } from '@keelson/contracts/kernel';
import { checkPlugins } from '@keelson/kernel';
import { validate } from '@keelson/protocol';
import { BUILT_IN, type BuiltInManifest } from './built-in.ts';
import { addOwnCommands } from './commands/index.ts';
import { addOperations } from './commands/operations.ts';
import { descriptionsIn } from './help.ts';
import type { Invocation } from './invocation.ts';
import type { Bundles } from './loader.ts';
import { newProgram } from './program.ts';

type Fitting<Given extends Bundles> = Given;
export type BuiltBundles = Fitting<{ hook: typeof import('./hook.ts'); main: typeof import('./main.ts') }>;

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

/** For the translators: the descriptions that each package puts into the help. */
export function helpTexts(plugins: Plugin[]): [folder: string, texts: string[]][] {
  const program = newProgram().version('0');
  addOwnCommands(program, {} as Invocation, () => {});
  const bare = { name: 'a', summary: '', input: {} };
  const kinds = [
    { ...bare, batch: true },
    { ...bare, name: 'b', document: true },
  ];
  const textsOf = (operations: Manifest['operations'], to = newProgram()): string[] => {
    addOperations(to, { settings: { plugins: [{ manifest: { operations }, enabled: true }] } } as Invocation, () => {});
    const fields = operations.flatMap(
      ({ input }) => Object.values(input.properties ?? {}) as { description?: string }[],
    );
    return [...descriptionsIn(to), ...fields.flatMap(({ description }) => description ?? [])];
  };
  const own = textsOf(kinds, program);
  const ofPlugins = plugins
    .map((plugin) => manifestOf(plugin))
    .map(({ name, description, operations }): [string, string[]] => [
      `plugins/${name}`,
      [description, ...textsOf(operations)].filter((text) => text && !own.includes(text)),
    ]);
  return [['apps/cli', own], ...ofPlugins];
}
