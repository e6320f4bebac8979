// The checks that a folder declares without CI: tasks with the usual names, or else the settings of tools.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckKind } from '@keelson/contracts/verify';
import { readMakefile } from '@keelson/shell/checks';
import { managerAt } from './ecosystems.ts';
import { packageAt, smallFile } from './manifests.ts';
import type { Site } from './site.ts';
import { fileOf, RUNNERS } from './tasks/recipes.ts';
import { toxAt } from './tasks/tox.ts';

export interface Declared {
  command: string;
  /** Relative to the folder. */
  source: string;
}

/** Of the names in one list, a file's first is taken. `:` also stands for `-` and `_`. */
const NAMES: Record<CheckKind, string[]> = {
  format: ['format:check fmt:check check:format check:fmt prettier:check lint:format format fmt prettier'],
  lint: ['lint:check check:lint lint eslint style', 'vet', 'clippy', 'check'],
  types: ['typecheck type:check check:types test:types lint:types types typing tsc mypy'],
  build: ['build'],
  test: ['test tests test:unit', 'check'],
};

interface TaskFile {
  source: string;
  call: string;
  names: string[];
}

export function taskFilesAt(site: Site, folder: string): TaskFile[] {
  const makefile = ['GNUmakefile', 'Makefile', 'makefile'].find((name) => existsSync(join(folder, name)));
  const tox = toxAt(folder);
  return [
    {
      source: 'package.json',
      call: `${managerAt(folder, site.root)} run`,
      names: Object.keys(packageAt(folder)?.scripts ?? {}),
    },
    ...(makefile ? [{ source: makefile, call: 'make', names: [...readMakefile(smallFile, folder).rules.keys()] }] : []),
    ...RUNNERS.flatMap((runner) => {
      const source = fileOf(runner, folder);
      return source ? { source, call: runner.call, names: Object.keys(runner.recipes(join(folder, source), [])) } : [];
    }),
    ...(tox
      ? [
          {
            source: ['tox.ini', 'tox.toml'].find((name) => existsSync(join(folder, name))) ?? 'pyproject.toml',
            call: 'tox -e',
            names: tox.named,
          },
        ]
      : []),
  ];
}

export const namedTasks = (files: TaskFile[], kind: CheckKind): Declared[] =>
  files.flatMap(({ source, call, names }) =>
    NAMES[kind].flatMap((list) => {
      const name = list
        .split(' ')
        .flatMap((wanted) => names.filter((each) => each.replace(/[-_]/g, ':') === wanted))[0];
      return name ? { source, command: `${call} ${name}` } : [];
    }),
  );

/** A file's name, with what it must hold. */
type Sign = [name: RegExp, holds?: RegExp];
const inPython = (tool: string): Sign => [
  /^(?:pyproject\.toml|setup\.cfg|tox\.ini)$/,
  new RegExp(`^\\[(?:tool[.:])?${tool}[\\].]`, 'm'),
];

const SETTINGS: [CheckKind, command: string, ...Sign[]][] = [
  ['format', 'prettier --check .', [/^(?:\.prettierrc|prettier\.config\.)/], [/^package\.json$/, /"prettier":\s*\{/]],
  ['format', 'ruff format --check .', inPython('ruff\\.format'), [/^\.?ruff\.toml$/, /^\[format\]/m]],
  ['format', 'black --check .', inPython('black')],
  ['format', 'gofmt -l .', [/^go\.mod$/]],
  ['format', 'cargo fmt --all --check', [/^\.?rustfmt\.toml$/]],
  ['format', 'deno fmt --check', [/^deno\.jsonc?$/, /"fmt"\s*:\s*\{/]],
  ['lint', 'eslint .', [/^(?:\.eslintrc|eslint\.config\.)/]],
  ['lint', 'biome check .', [/^biome\.jsonc?$/]],
  ['lint', 'oxlint', [/^\.oxlintrc/]],
  ['lint', 'ruff check .', inPython('ruff'), [/^\.?ruff\.toml$/]],
  ['lint', 'flake8', inPython('flake8'), [/^\.flake8$/]],
  ['lint', 'golangci-lint run', [/^\.golangci\./]],
  ['lint', 'go vet ./...', [/^go\.mod$/]],
  ['lint', 'cargo clippy --all-targets', [/^\.?clippy\.toml$/], [/^Cargo\.toml$/, /lints\.clippy\]/]],
  ['lint', 'deno lint', [/^deno\.jsonc?$/, /"lint"\s*:\s*\{/]],
  ['lint', 'bundle exec rubocop', [/^\.rubocop\.yml$/]],
  // A file that only refers to others checks nothing by itself.
  ['types', 'tsc --noEmit', [/^tsconfig\.json$/, /^(?![\s\S]*"references")/]],
  [
    'types',
    'mypy',
    [/^(?:pyproject\.toml|\.?mypy\.ini|setup\.cfg)$/, /^\[(?:tool\.)?mypy\][^[]*^(?:files|packages) *=/m],
  ],
  ['types', 'mypy .', inPython('mypy'), [/^\.?mypy\.ini$/]],
  ['types', 'pyright', inPython('pyright'), [/^pyrightconfig\.json$/]],
];

/** `names` are the files directly in the folder. */
export const configuredTools = (folder: string, names: string[], kind: CheckKind): Declared[] =>
  SETTINGS.flatMap(([its, command, ...signs]) => {
    const shows = (name: string): boolean =>
      signs.some(
        ([pattern, holds]) => pattern.test(name) && (!holds || holds.test(smallFile(join(folder, name)) ?? '')),
      );
    const source = its === kind ? names.find(shows) : undefined;
    return source ? { command, source } : [];
  });
