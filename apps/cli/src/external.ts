// Plugins that a project names: a file, or a package that it has installed.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { type Manifest, manifestOf, type Plugin } from '@keelson/kernel';
import { causeOf, KeelsonError, textOf } from '@keelson/protocol';
import { sha256 } from '@keelson/workspace';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';

const LOAD_SECONDS = 10;

export const isPath = (name: string): boolean => name.startsWith('.') || isAbsolute(name);

export function locate(root: string, name: string): { file: string; hash: string } {
  const file = isPath(name) ? resolve(root, name) : entryOfPackage(root, name);
  if (!existsSync(file)) throw new KeelsonError(messages.pluginNotFound({ name }));
  try {
    return { file, hash: sha256(readFileSync(file)) };
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file: name, cause: causeOf(error) }));
  }
}

function entryOfPackage(root: string, name: string): string {
  try {
    return createRequire(join(root, 'package.json')).resolve(name);
  } catch {
    throw new KeelsonError(messages.unknownPlugin({ name }));
  }
}

export async function importPlugin(file: string, loader: Loader): Promise<Plugin> {
  const exported = (await loader.importFile(file)).default as (Plugin & { default?: Plugin }) | undefined;
  // An ES module that was compiled to CommonJS has its default export one level down.
  return (exported?.default ?? exported) as Plugin;
}

/** Runs the plugin's file, so only on the user's word. */
export async function examine(name: string, file: string, loader: Loader): Promise<Manifest> {
  let timer: NodeJS.Timeout | undefined;
  const tooSlow = new Promise<never>((_, reject) => {
    const failure = new Error(textOf(messages.pluginTooSlow({ seconds: LOAD_SECONDS })));
    timer = setTimeout(() => reject(failure), LOAD_SECONDS * 1000);
  });
  const plugin = await Promise.race([importPlugin(file, loader), tooSlow])
    .catch((error: unknown) => {
      throw new KeelsonError(messages.pluginUnloadable({ name, cause: causeOf(error) }));
    })
    .finally(() => clearTimeout(timer));
  return manifestOf(plugin, name);
}
