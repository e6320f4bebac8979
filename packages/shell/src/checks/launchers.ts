// Programs that only start another.
import { lists } from '../program.ts';
import { programName } from './tools.ts';

/**
 * `finds`: it locates the program, and may install it first. `watches`: it measures or hosts the program, which runs
 * the same without it. `sets`: the program depends on what it sets.
 */
export type LauncherKind = 'finds' | 'watches' | 'sets';

/** `valued` are its options that take a value. */
const LAUNCHERS: [pattern: string, kind: LauncherKind, valued?: string][] = [
  ['npx|bunx|pnpx|(?:npm|pnpm|yarn|bun) (?:exec|dlx|x)', 'finds', '-p --package'],
  [
    'uvx|uv tool run|(?:uv|pipx|poetry|pipenv|pdm|rye) run',
    'finds',
    '-p -w --python --with --with-requirements --with-editable --from --spec --extra --group --only-group --no-group --package --resolution',
  ],
  ['(?:python[\\d.]*|py)(?: -[WX] \\S+| -[A-Zbu]\\S*)* -[A-Z]*m', 'finds'],
  ['coverage run', 'watches', '--source --rcfile --include --omit --context --data-file --debug --concurrency'],
  ['exec|command|time|nice|xvfb-run|timeout \\S+', 'watches', '-n -s --server-args'],
  ['c8|nyc', 'sets', '-r -x -n -o --reporter --exclude --include --lines --branches --functions --statements'],
  ['env|cross-env|bundle exec|dotenv|env-cmd|xargs|go tool', 'sets', '-e -f -u -n -P -I'],
];
const PATTERNS = LAUNCHERS.map(([pattern]) => new RegExp(`^(?:${pattern})(?= )`));

export interface Launcher {
  kind: LauncherKind;
  /** How many words it takes, with its options. */
  length: number;
}

/** The launchers at the start of a command, outermost first. */
export function launchersOf(words: string[]): Launcher[] {
  const line = [programName(words[0] ?? ''), ...words.slice(1, 12)].join(' ');
  const row = PATTERNS.findIndex((pattern) => pattern.test(line));
  const [, kind, valued = ''] = LAUNCHERS[row] ?? [];
  if (!kind) return [];
  let length = PATTERNS[row]?.exec(line)?.[0].split(' ').length ?? 0;
  while (/^-|^\w+=/.test(words[length] ?? '')) length += lists(valued, words[length] ?? '') ? 2 : 1;
  return length < words.length ? [{ kind, length }, ...launchersOf(words.slice(length))] : [];
}

/** The command that a launcher such as `npx` or `uv run` starts. */
export const unwrapped = (words: string[]): string[] =>
  words.slice(launchersOf(words).reduce((count, { length }) => count + length, 0));
