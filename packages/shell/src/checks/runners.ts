// The one table of test runners.
import { posix } from 'node:path';
import { anyOf, CARGO, JVM, VUE } from './patterns.ts';

/** How a runner is told to run only some of its tests. */
export interface Dialect {
  starts: RegExp;
  family: string;
  /** A test file that imports this is this runner's, and no other's. */
  module?: string;
  /** Its options that take a value, which may look like a path. */
  valued?: string;
  /** Options that make no sense for a part of the suite: thresholds, reports, stopping early and filters. */
  dropped?: RegExp;
  /** The words that choose the tests. Undefined when it cannot choose them in this way. */
  choose(files: string[], names: string[] | undefined, settings: () => string): string[] | undefined;
}

const escaped = (names: string[]): string =>
  names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|');
const byFile = (files: string[]): string[] => files;
const option = (flag: string, value: string | undefined): string[] => (value ? [`${flag}=${value}`] : []);

export const DIALECTS: Dialect[] = [
  {
    starts: anyOf('(?:node|tsx) (?:\\S+ )*--test'),
    family: 'js',
    module: 'node:test',
    valued:
      '-r -C --require --import --loader --experimental-loader --conditions --env-file --test-reporter --test-reporter-destination --test-concurrency --test-timeout',
    dropped: /^--(?:experimental-test-coverage|test-coverage)/,
    choose: (files, names) => [...option('--test-name-pattern', names && `^(?:${escaped(names)})$`), ...files],
  },
  {
    starts: anyOf('vitest'),
    family: 'js',
    module: 'vitest',
    valued: '-c -r --config --root --dir --project --exclude --reporter --environment --bail --pool',
    dropped: /^--(?:(?:no-)?coverage|bail|passWithNoTests|shard)/,
    choose: (files, names) => [
      ...files,
      ...option('--testNamePattern', names && `(?:${escaped(names)})$`),
      '--coverage.enabled=false',
      '--bail=0',
      '--reporter=verbose',
    ],
  },
  {
    starts: anyOf('jest', 'node (?:\\S+ )*\\S*/jest(?:\\.js)?'),
    family: 'js',
    module: '@jest/globals',
    valued: '-c --config --rootDir --projects --env --testPathIgnorePatterns',
    dropped: /^--(?:(?:no-)?coverage|collectCoverage|bail|passWithNoTests|verbose|shard)/,
    choose: (files, names) => [
      '--coverage=false',
      '--bail=0',
      '--verbose',
      ...option('--testNamePattern', names && `(?:${escaped(names)})$`),
      ...(files.length > 0 ? ['--runTestsByPath', ...files] : []),
    ],
  },
  {
    starts: anyOf('_?mocha'),
    family: 'js',
    valued: '-r -R --require --reporter --config --file --ignore --exclude',
    dropped: /^(?:-b|--bail)$/,
    choose: (files, names) => [...files, ...option('--grep', names && `(?:${escaped(names)})$`), '--no-bail'],
  },
  { starts: anyOf('playwright test'), family: 'js', module: '@playwright/test', valued: '-c --config', choose: byFile },
  {
    starts: anyOf('bun test'),
    family: 'js',
    module: 'bun:test',
    valued: '--preload',
    dropped: /^--(?:bail|coverage)/,
    choose: byFile,
  },
  {
    starts: anyOf('deno test'),
    family: 'js',
    valued: '-c --config --import-map',
    dropped: /^--fail-fast/,
    choose: byFile,
  },
  {
    starts: anyOf('ava|tape|jasmine'),
    family: 'js',
    valued: '-r --require --config',
    dropped: /^--fail-fast/,
    choose: byFile,
  },
  { starts: anyOf('rspec'), family: 'rb', valued: '-r -I --require', dropped: /^--fail-fast/, choose: byFile },
  {
    starts: anyOf('pytest|py\\.test'),
    family: 'py',
    valued: '-c -p -o -m -W --cov --cov-config --ignore --deselect --rootdir --basetemp --junitxml',
    choose: (files, names, settings) => [
      ...files,
      ...(names?.every((name) => /^\w+$/.test(name)) ? ['-k', names.join(' or ')] : []),
      ...['--maxfail=0', '--continue-on-collection-errors', ...(/--cov\b/.test(settings()) ? ['--no-cov'] : [])],
    ],
  },
  {
    starts: anyOf('go test'),
    family: 'go',
    valued: '-tags -run -coverpkg -coverprofile -covermode',
    dropped: /^--?(?:cover|failfast|run\b|vet=)/,
    choose: (files, names) => [
      '-vet=off',
      ...option('-run', names && `^(${escaped(names)})$`),
      ...new Set(files.map((file) => (file.includes('/') ? `./${posix.dirname(file)}` : '.'))),
    ],
  },
  {
    starts: /^cargo (?:\+\S+ )?test(?!.* -- )/,
    family: 'rs',
    dropped: /^--no-fail-fast$/,
    choose: (_, names) => ['--no-fail-fast', ...(names ? ['--', ...names] : [])],
  },
];

/** These are only ever run whole. */
const OTHERS = anyOf(
  'tap|uvu|borp|karma|qunit|lab|hardhat test|cypress run|web-test-runner|wtr',
  'unittest|nose2|trial|tox|nox|(?:python[\\d.]* \\S*manage\\.py|manage\\.py|django-admin|django) test',
  'gotestsum|ginkgo|gotest|ctest|prove|bats|phpunit|pest|paratest|php artisan test',
  `${CARGO}(?:test|nextest|llvm-cov(?! report| clean)|tarpaulin)`,
  '(?:richgo|cross|dotnet|swift|mix|dart|flutter|react-scripts|ng|hatch|rails|vp) (?:\\+\\S+ )?test',
  `${VUE} test:\\w+|rake (?:test|spec)|rake$`,
  `${JVM}(?:test|verify|check)`,
);

export const ANY_RUNNER = new RegExp(
  [...DIALECTS.map(({ starts }) => starts), OTHERS].map(({ source }) => source).join('|'),
);
