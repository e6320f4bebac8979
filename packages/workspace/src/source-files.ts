// Which files are programs, and which of those are tests.
import { fileKind } from './file-kinds.ts';
import { splitAtNul } from './git.ts';
import type { Workspace } from './workspace.ts';

/** The languages whose files can test each other, by extension. */
const FAMILIES =
  /\.(?:(?<js>[cm]?[jt]sx?|vue|svelte|astro)|(?<jvm>java|kts?|scala)|(?<c>c|cc|cpp|h|hpp)|(?<elixir>exs?)|py|go|rs|cs|rb|php|swift|sh|pl|lua)$/i;
/** Rust keeps unit tests in a module at the end of the file that they test. */
const INLINE_TESTS = /^#\[cfg\(test\)\]\s*(?:pub )?mod \w+ \{/m;
const MAX_WORDS = 100;

/** Undefined for a file that is no program. */
export function familyOf(path: string): string | undefined {
  const found = FAMILIES.exec(path);
  return Object.entries(found?.groups ?? {}).find(([, matched]) => matched)?.[0] ?? found?.[0].slice(1).toLowerCase();
}

export const isSource = (path: string): boolean => fileKind(path) === 'code' && familyOf(path) !== undefined;

/** A file that runners take for tests, as opposed to a fixture or set-up beside them. */
export const isTestProgram = (path: string): boolean =>
  fileKind(path) === 'test' &&
  familyOf(path) !== undefined &&
  !/(?:^|\/)(?:_*(?:fixtures?|mocks|snapshots)_*|testdata)\/|\.d\.ts$/.test(path) &&
  (!/\.(?:py|go)$/.test(path) || /(?:^|\/)test[^/]*\.py$|_test\.(?:py|go)$/.test(path));

export function splitInlineTests(path: string, text: string): { code: string; tests: string } {
  const at = path.endsWith('.rs') ? text.search(INLINE_TESTS) : -1;
  return at < 0 ? { code: text, tests: '' } : { code: text.slice(0, at), tests: text.slice(at) };
}

/** The files that hold any of the texts: as whole words, unless `anywhere`. */
export function filesMentioning(workspace: Workspace, texts: string[], { anywhere = false } = {}): string[] {
  const patterns = [...new Set(texts)]
    .filter(Boolean)
    .slice(0, MAX_WORDS)
    .flatMap((text) => ['-e', text]);
  if (patterns.length === 0) return [];
  const args = ['grep', '--untracked', '--no-recurse-submodules', '-lzIF', ...(anywhere ? [] : ['-w']), ...patterns];
  return splitAtNul(workspace.git(args, { accept: [0, 1] }));
}

export const testsMentioning = (workspace: Workspace, words: string[]): string[] =>
  filesMentioning(workspace, words).filter(isTestProgram);
