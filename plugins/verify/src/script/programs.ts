// What is known about the programs that checks run.
import { fileKind } from '@keelson/workspace';

/** `inert` cannot judge anything. `static` reads the code without running it. */
export type Role = 'tests' | 'static' | 'inert' | 'other';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})(?: |$)`);

const TESTS = anyOf(
  'vitest|jest|mocha|ava|tap|tape|uvu|jasmine|borp|karma|pytest|py\\.test|unittest|tox|nox|gotestsum|ctest|prove|bats',
  'rspec|phpunit',
  '(?:node|tsx) (?:\\S+ )*--test',
  '(?:go|cargo|deno|bun|dotnet|swift|mix|playwright|react-scripts|ng) (?:\\+\\S+ )?(?:test|nextest)',
  '(?:mvnw?|gradlew?) (?:\\S+ )*(?:\\S*:)?(?:test|verify|check)',
);
const STATIC = anyOf(
  'tsc|vue-tsc|eslint|biome|oxlint|prettier|standard|xo|ruff|mypy|pyright|flake8|pylint|black|shellcheck',
  'golangci-lint|gofmt|grep|rg|test|\\[|diff|cmp|ls|cat|jq|git|false|exit|return',
  'node (?:--check|-c)',
  'go (?:vet|build)',
  'cargo (?:check|clippy|fmt|build)',
);
const INERT = anyOf('true|:|echo|printf|sleep|set|export|cd|pwd|date|trap|exit 0');
const FILTERS = anyOf('tail|head|tee|cat|less|more|sed|cut|tr|sort|uniq|wc|column|ts|awk(?!.*\\bexit\\b)');
const INTERPRETERS = anyOf('node|tsx|ts-node|python[\\d.]*|ruby|perl|php');

/** Readers of TAP that fail when it does, so that a pipe into one hides nothing. */
const REPORTERS = anyOf('tap-[\\w-]+|tap (?:\\S+ )*-|tspec|faucet|tappy|tapview');

const WATCHERS = anyOf('nodemon|ptw|pytest-watch|watchexec|entr|vitest (?:watch|dev)|cargo watch|gow');
const WATCH_FLAG = /^--(?:watch|watchAll|looponfail|continuous)(?:=true)?$/;
const TAKES_SHORT_WATCH_FLAG = anyOf('vitest|mocha|tsc|ava');
const OVERRIDES_WATCH = / (?:--run|--no-watch|--watch(?:All)?=false)(?: |$)|^vitest run /;

/** Programs that only start another, with the options of theirs that take a value. */
const LAUNCHERS =
  /^(?:env|exec|command|time|nice|npx|bunx|pnpx|cross-env|c8|nyc|xvfb-run|timeout \S+|(?:npm|pnpm|yarn|bundle) exec|(?:uv|poetry|pipenv|pdm|hatch|coverage) run|(?:python[\d.]*|py)(?: -[A-Z]\S*)* -m)(?= )/;

const programName = (path: string): string => path.replace(/^.*[\\/]/, '').replace(/\.(exe|cmd|bat)$/i, '');
const lineOf = ([program = '', ...args]: string[]): string => [programName(program), ...args].join(' ');

/** The command that a launcher such as `npx` or `uv run` starts. */
export function unwrapped(words: string[]): string[] {
  const launcher = LAUNCHERS.exec(lineOf(words))?.[0];
  if (!launcher) return words;
  const rest = words.slice(launcher.split(' ').length);
  const start = rest.findIndex((word) => !/^-|^\w+=/.test(word));
  return start < 0 ? words : unwrapped(rest.slice(start));
}

export function roleOf(words: string[], piped = false): Role {
  const line = lineOf(words);
  if (TESTS.test(line)) return 'tests';
  if (INERT.test(line) || line === 'exit' || (piped && FILTERS.test(line))) return 'inert';
  if (STATIC.test(line)) return 'static';
  const script = words.slice(1).find((word) => !word.startsWith('-'));
  return INTERPRETERS.test(line) && script && fileKind(script) === 'test' ? 'tests' : 'other';
}

/** A test runner, which reports counts, as opposed to a script that only asserts. */
export const isRunner = (words: string[]): boolean => TESTS.test(lineOf(words));

export const isReporter = (words: string[]): boolean => REPORTERS.test(lineOf(words));

export function watches(words: string[]): boolean {
  const line = lineOf(words);
  if (WATCHERS.test(line)) return true;
  if (OVERRIDES_WATCH.test(line)) return false;
  const flagged = words.some((word, at) => WATCH_FLAG.test(word) && words[at + 1] !== 'false');
  const isTool = TESTS.test(line) || /^(?:node|tsx|tsc) --?w/.test(line);
  return (flagged && isTool) || (words.includes('-w') && TAKES_SHORT_WATCH_FLAG.test(line));
}
