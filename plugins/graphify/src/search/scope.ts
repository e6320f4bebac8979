import type { Options } from '../options.ts';

const SIGIL = /(?<=^|\s)@([\w-]+)(?=\s|$)/g;

/** The paths that a search keeps to: those of `path`, and those of each `@discipline` that the options know. */
export async function scopeOf(
  { text, path }: { text: string; path?: string },
  { disciplines }: Options,
): Promise<{ text: string; within?(path: string): boolean }> {
  const named: string[] = [];
  const rest = text.replace(SIGIL, (sigil, name: string) => {
    if (!Object.hasOwn(disciplines, name)) return sigil;
    named.push(...(disciplines[name] ?? []));
    return '';
  });
  const lists = [named, path ? [path] : []].filter(({ length }) => length > 0);
  if (lists.length === 0) return { text: rest };
  const { globPattern } = await import('@keelson/workspace/glob');
  const patterns = lists.map((globs) => new RegExp(globPattern(globs)));
  return { text: rest.trim(), within: (file) => patterns.every((pattern) => pattern.test(file)) };
}
