// Gives the process its translations: those that ship with Keelson, and those that plugins bring.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Catalogue, speech } from '@keelson/protocol';
import type { Loader } from './loader.ts';
import type { Slot } from './slots.ts';

export const BUILT_IN_LANGUAGES = ['zh-CN', 'ja', 'ko'];

/** A catalogue is read when its first message is shown, so English costs nothing. */
export function learnLanguages(loader: Loader, plugins: Slot[] = []): void {
  const brought = plugins.map(({ enabled, manifest }) => (enabled ? (manifest.locales ?? {}) : {}));
  const read = new Map<string, Catalogue>();
  const builtIn = (language: string): Catalogue =>
    BUILT_IN_LANGUAGES.includes(language)
      ? JSON.parse(readFileSync(join(dirname(loader.entry), `${language}.json`), 'utf8'))
      : {};
  Object.assign(speech(), {
    languages: [...new Set([...BUILT_IN_LANGUAGES, ...brought.flatMap(Object.keys)])],
    catalogue(language: string): Catalogue | undefined {
      if (!read.has(language))
        read.set(language, Object.assign(builtIn(language), ...brought.map((each) => each[language])));
      return read.get(language);
    },
  });
}
