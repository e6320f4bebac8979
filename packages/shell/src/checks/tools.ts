// The programs that judge code, by what they check.
import { anyOf, CARGO, JVM, VUE } from './patterns.ts';
import { ANY_RUNNER } from './runners.ts';

export type ToolKind = 'format' | 'lint' | 'types' | 'build' | 'test';

/** The first row that matches decides. */
const TOOLS: [ToolKind, RegExp][] = [
  ['types', anyOf('vitest (?:\\S+ )*--typecheck\\.only', 'vitest typecheck')],
  [
    'build',
    anyOf(`${CARGO}test (?:\\S+ )*--no-run`, 'go test (?:\\S+ )*-c', `${JVM}-D(?:skipTests|maven.test.skip)\\S*`),
  ],
  ['test', ANY_RUNNER],
  [
    'format',
    anyOf(
      'prettier|oxfmt|dprint (?:check|fmt)|biome format|black|isort|yapf|autopep8|ruff format|shfmt|stylua|clang-format',
      `gofmt|gofumpt|goimports|(?:go|deno|terraform|golangci-lint|taplo|zig|vp) fmt|${CARGO}fmt|rustfmt`,
      '(?:dotnet|mix|dart) format|php-cs-fixer|pint|editorconfig-checker',
      `${JVM}spotless(?:Check|:check)`,
    ),
  ],
  [
    'types',
    anyOf(
      '(?:tsc|tsgo|vue-tsc) (?:\\S+ )*--no[eE]mit|tsd|tstyche|attw|svelte-check|flow(?: check)?|(?:deno|astro|ty|pyrefly) check',
      `nux[it] typecheck|mypy|(?:based)?pyright|pytype|(?:mypy\\.)?stubtest|phpstan|psalm|srb tc|${CARGO}check`,
    ),
  ],
  [
    'lint',
    anyOf(
      'eslint|oxlint|biome (?:check|lint|ci)|standard|semistandard|ts-standard|xo|jshint|tslint|stylelint|knip|publint',
      `markdownlint(?:-cli2?)?|cspell|(?:next|ng|deno|expo|buf|vp|${VUE}) lint`,
      'ruff(?! (?:version|clean|rule|config|server))|flake8|pylint|pyflakes|pycodestyle|pydocstyle|bandit|codespell|typos',
      `go vet|go mod tidy (?:\\S+ )*-diff|golangci-lint run|staticcheck|golint|revive|errcheck|${CARGO}clippy`,
      'shellcheck|actionlint|yamllint|hadolint|rubocop|standardrb|phpcs|swiftlint|ktlint|mix credo|(?:dart|flutter) analyze',
    ),
  ],
  [
    'build',
    anyOf(
      'tsc|tsgo|vue-tsc|tsup|tsdown|unbuild|rollup|rolldown|webpack|esbuild|microbundle|sphinx-build',
      `(?:vite|next|nux[it]|astro|ng|react-scripts|parcel|go|dotnet|swift|zig|mkdocs|${VUE}) build`,
      `${CARGO}(?:build|doc)|${JVM}(?:build|assemble|compile|package)|mix compile`,
    ),
  ],
];
const JUDGES_NOTHING =
  / (?:--version|--help|--init|--list(?:Tests)?|--collect-only|--showConfig)(?: |$)|^\S+ (?:version|help)$/;

export const programName = (path: string): string =>
  path.replace(/^.*[\\/]/, '').replace(/\.(exe|cmd|bat)$|(?<=.)@[^@]*$/i, '');

/** A tool may be started by the path of its script: `node node_modules/jest/bin/jest.js`. */
export function lineOf([program = '', ...args]: string[]): string {
  const at = programName(program) === 'node' ? args.findIndex((arg) => !arg.startsWith('-')) : -1;
  const [, owner, file] = /.*node_modules\/([^/]+)\/.*?([\w-]+)(?:\.[cm]?js)?$/.exec(args[at] ?? '') ?? [];
  const script = /^(?:cli|bin|index|main)\b/.test(file ?? '') ? owner : file;
  return (script ? [script, ...args.slice(at + 1)] : [programName(program), ...args]).join(' ').slice(0, 2_000);
}

/** What a command checks. `words` have no launcher before them. */
export function toolKind(words: string[], rows = TOOLS): ToolKind | undefined {
  const line = lineOf(words);
  return JUDGES_NOTHING.test(line) ? undefined : rows.find(([, pattern]) => pattern.test(line))?.[0];
}

/** Compiling the patterns of the other rows would take a hook milliseconds. */
const UP_TO_RUNNERS = TOOLS.slice(0, TOOLS.findLastIndex(([kind]) => kind === 'test') + 1);

/** A test runner, which reports counts, as opposed to a script that only asserts. */
export const isRunner = (words: string[]): boolean => toolKind(words, UP_TO_RUNNERS) === 'test';

/** Readers of TAP that fail when it does, so that a pipe into one hides nothing. */
const REPORTERS = anyOf('tap-[\\w-]+|tap (?:\\S+ )*-|tspec|faucet|tappy|tapview');
export const isReporter = (words: string[]): boolean => REPORTERS.test(lineOf(words));

const WATCHERS = anyOf('nodemon|ptw|pytest-watch|watchexec|entr|vitest (?:watch|dev)|cargo watch|gow');
const WATCH_FLAG = /^--(?:watch|watchAll|looponfail|continuous)(?:=true)?$/;
const TAKES_SHORT_WATCH_FLAG = anyOf('vitest|mocha|tsc|ava');
const OVERRIDES_WATCH = / (?:--run|--no-watch|--watch(?:All)?=false)(?: |$)|^vitest run /;

export function watches(words: string[]): boolean {
  const line = lineOf(words);
  if (WATCHERS.test(line)) return true;
  if (OVERRIDES_WATCH.test(line)) return false;
  const flagged = words.some((word, at) => WATCH_FLAG.test(word) && words[at + 1] !== 'false');
  const isTool = toolKind(words) !== undefined || /^(?:node|tsx) --?w/.test(line);
  return (flagged && isTool) || (words.includes('-w') && TAKES_SHORT_WATCH_FLAG.test(line));
}
