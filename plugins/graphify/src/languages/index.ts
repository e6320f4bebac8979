import { type Grammar, grammarOf } from '@keelson/syntax';
import { javascript } from './javascript.ts';
import type { Language } from './language.ts';
import { python } from './python.ts';

export const LANGUAGES: Language[] = [javascript, python];

export function languageOf(path: string): { language: Language; grammar: Grammar; query: string } | undefined {
  const grammar = grammarOf(path);
  for (const language of LANGUAGES) {
    const query = grammar && language.queries[grammar];
    if (query) return { language, grammar, query };
  }
  return undefined;
}
