// Which language this process speaks. Messages are written in English, and translated as they are shown.

/** Templates by message id. Help text has no id, and goes by its English. */
export type Catalogue = Record<string, string>;

export interface Speech {
  /** The BCP 47 tags that have a catalogue, besides English. */
  languages?: string[];
  catalogue?(language: string): Catalogue | undefined;
  /** The user's own choice. */
  chosen?: string;
  /** The language of the run that is being driven. */
  ofRun?(): string | undefined;
  /** Where neither says, the system's. */
  env?: Record<string, string | undefined>;
}

/** On the global object, because a plugin may bring its own copy of this module. */
const SPEECH = Symbol.for('keelson.speech');
const shared = globalThis as { [SPEECH]?: Speech };

export const speech = (): Speech => (shared[SPEECH] ??= {});

const NAMES: Record<string, string> = {
  english: 'en',
  chinese: 'zh',
  中文: 'zh',
  简体中文: 'zh',
  japanese: 'ja',
  日本語: 'ja',
  korean: 'ko',
  한국어: 'ko',
};

/** The catalogue for a name such as `zh`, `zh-Hans`, `ja_JP.UTF-8` or `Korean`. */
export function languageNamed(name: string | undefined): string | undefined {
  if (!name) return undefined;
  const tag = name
    .trim()
    .toLowerCase()
    .replace(/[.@].*/, '')
    .replaceAll('_', '-');
  const baseOf = (each: string): string | undefined => each.toLowerCase().split('-')[0];
  const known = ['en', ...(speech().languages ?? [])];
  const base = Object.hasOwn(NAMES, tag) ? NAMES[tag] : baseOf(tag);
  return known.find((each) => each.toLowerCase() === tag) ?? known.find((each) => baseOf(each) === base);
}

/** In gettext's order: the first locale variable that is set decides, and `LANGUAGE` refines any locale but C. */
export function systemLanguage(env: NonNullable<Speech['env']>): string | undefined {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG;
  if (!locale) {
    return process.platform === 'win32' ? languageNamed(Intl.DateTimeFormat().resolvedOptions().locale) : undefined;
  }
  if (/^(C|POSIX)\b/.test(locale)) return undefined;
  return [...(env.LANGUAGE ?? '').split(':'), locale].map(languageNamed).find(Boolean);
}

export function presentLanguage(): string {
  const { chosen, ofRun, env } = speech();
  return languageNamed(chosen) ?? languageNamed(ofRun?.()) ?? (env && systemLanguage(env)) ?? 'en';
}

/** Undefined where the language has no such entry. */
export function translation(key: string, language = presentLanguage()): string | undefined {
  const found = language === 'en' ? undefined : speech().catalogue?.(language)?.[key];
  return typeof found === 'string' ? found : undefined;
}
