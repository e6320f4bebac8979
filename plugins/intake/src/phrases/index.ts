import type { Language, Phrasebook } from './phrasebook.ts';

/** A prompt pays only for the languages that it is in. */
export const PHRASEBOOKS: Record<Language, () => Promise<Phrasebook>> = {
  en: async () => (await import('./en/index.ts')).ENGLISH,
  zh: async () => (await import('./zh/index.ts')).CHINESE,
  ja: async () => (await import('./ja/index.ts')).JAPANESE,
  ko: async () => (await import('./ko/index.ts')).KOREAN,
};
