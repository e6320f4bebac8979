import { type Grammar, grammarOf } from '@keelson/syntax';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript } from './javascript.ts';
import type { Language } from './language.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

const LANGUAGES: Partial<Record<Grammar, Language>> = {
  javascript,
  typescript: javascript,
  tsx: javascript,
  python,
  go,
  rust,
  java,
};

/** Undefined for a file whose syntax Review does not read. */
export function languageOf(path: string): Language | undefined {
  const grammar = grammarOf(path);
  return grammar && LANGUAGES[grammar];
}
