// Loads a plugin for the first time, to see what it is. That runs its code, so only on the user's word.
import { type Manifest, manifestOf } from '@keelson/contracts/kernel';
import { causeOf, KeelsonError, textOf } from '@keelson/protocol';
import satisfies from 'semver/functions/satisfies.js';
import { importPlugin, type Located } from './external.ts';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';

declare const VERSION: string;

const LOAD_SECONDS = 10;

export async function examine(name: string, { file, package: described }: Located, loader: Loader): Promise<Manifest> {
  const range = described?.engines?.keelson;
  if (range && !satisfies(VERSION, range, { includePrerelease: true })) {
    throw new KeelsonError(messages.incompatible({ name, version: described.version ?? '', range, present: VERSION }));
  }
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
