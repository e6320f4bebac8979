// pre-commit installs its hooks and lets them rewrite files, so the tools behind them are run directly.
import { join, posix } from 'node:path';
import { textOf } from '@keelson/plugin-kit';
import { type ShellStep, toolKind, typed, unwrapped } from '@keelson/shell/checks';
import { messages } from '../messages.ts';
import { listOf, type Site, settingsAt, type Table, tableOf, textsOf } from '../site.ts';
import type { Task } from './tasks.ts';

export const PRE_COMMIT_FILE = '.pre-commit-config.yaml';

const PYTHON = /\.pyi?$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** By hook id: its command, and the files that it is given. */
const HOOKS: Record<string, [command: string, files?: RegExp]> = {
  ruff: ['ruff check --force-exclude', PYTHON],
  'ruff-check': ['ruff check --force-exclude', PYTHON],
  'ruff-format': ['ruff format --force-exclude', PYTHON],
  black: ['black', PYTHON],
  'black-jupyter': ['black', PYTHON],
  isort: ['isort', PYTHON],
  flake8: ['flake8', PYTHON],
  pylint: ['pylint', PYTHON],
  mypy: ['mypy', PYTHON],
  pyright: ['pyright', PYTHON],
  codespell: ['codespell', /./],
  typos: ['typos', /./],
  prettier: ['prettier --ignore-unknown', /./],
  eslint: ['eslint', SCRIPT],
  'biome-check': ['biome check', SCRIPT],
  yamllint: ['yamllint', /\.ya?ml$/],
  actionlint: ['actionlint'],
  'golangci-lint': ['golangci-lint run'],
  'golangci-lint-full': ['golangci-lint run'],
  'go-fmt': ['gofmt', /\.go$/],
  'go-vet': ['go vet ./...'],
  fmt: ['cargo fmt'],
  clippy: ['cargo clippy'],
};
const MAX_PATHS = 30;

/** The hooks that count though no workflow runs them: those of pre-commit.ci, or all where CI is not known. */
export function hookRuns(site: Site, isCiKnown: boolean): string[] {
  if (!site.files.includes(PRE_COMMIT_FILE)) return [];
  if (!isCiKnown) return ['pre-commit run'];
  const config = settingsAt(join(site.root, PRE_COMMIT_FILE));
  if (!('ci' in config)) return [];
  const skipped = textsOf(tableOf(config.ci).skip);
  const ids = hooksIn(config)
    .filter((hook) => isInStage(hook, []) && !skipped.includes(String(hook.id)))
    .map(({ id }) => String(id));
  return ids.length > 0 ? [`pre-commit run ${typed(ids)}`] : [];
}

const hooksIn = (config: Table): Table[] =>
  listOf(config.repos).flatMap((repo) => listOf(tableOf(repo).hooks).map((hook) => tableOf(hook)));

/** It runs for a commit, or in a stage that the command's words name. */
const isInStage = ({ stages }: Table, words: string[]): boolean =>
  !stages ||
  textsOf(stages).some((stage) => /^(?:pre-)?commit$/.test(stage) || words.some((word) => word.endsWith(stage)));

export function preCommit(site: Site, { words }: ShellStep): Task {
  const config = settingsAt(join(site.root, PRE_COMMIT_FILE));
  const hooks = hooksIn(config);
  const named = hooks.filter(({ id }) => words.includes(String(id)));
  const commands = (named.length > 0 ? named : hooks.filter((hook) => isInStage(hook, words))).map((hook) => ({
    hook,
    text: commandOf(site, hook, config),
  }));
  const left = [...new Set(commands.flatMap(({ hook, text }) => (text === undefined ? String(hook.id) : [])))];
  const shown = `${left.slice(0, 3).join(', ')}${left.length > 3 ? ', …' : ''}`;
  return {
    opens: true,
    scripts: commands.flatMap(({ text }) => (text ? { text, folder: site.root } : [])),
    ...(left.length > 0 && {
      leftOut: { command: `pre-commit: ${shown}`, kind: 'lint', cannotRun: textOf(messages.hooksLeftOut()) },
    }),
  };
}

/** Undefined for a hook that is not known, and empty for one that has no files. */
function commandOf(site: Site, hook: Table, config: Table): string | undefined {
  const [entry] = textsOf(hook.entry);
  const id = String(hook.id);
  const [command = entry, type] = entry ? [entry, HOOKS[id]?.[1]] : Object.hasOwn(HOOKS, id) ? (HOOKS[id] ?? []) : [];
  if (!command) return undefined;
  const args = hook.args ? textsOf(hook.args) : id === 'mypy' && !entry ? ['--ignore-missing-imports'] : [];
  const line = `${command} ${typed(args)}`;
  if (hook.pass_filenames === false || (!entry && !type)) return line;
  if (!type || !toolKind(unwrapped(command.split(' ')))) return undefined;
  const paths = pathsFor(
    site.files.filter((file) => type.test(file)),
    [config, hook],
  );
  return paths && (paths.length > 0 ? `${line} ${typed(paths)}` : '');
}

/** The fewest files and folders that hold just what the hook is given. */
function pathsFor(files: string[], filters: Table[]): string[] | undefined {
  let excluded: string[];
  try {
    const pattern = (source: unknown, otherwise: string): RegExp => {
      const text = String(source ?? otherwise);
      return new RegExp(text.includes('(?x)') ? text.replace(/\(\?x\)|#.*|\s/g, '') : text.trim());
    };
    const tests = filters.map(({ files: only, exclude }) => [pattern(only, ''), pattern(exclude, '^$')] as const);
    excluded = files.filter((file) => tests.some(([only, exclude]) => !only.test(file) || exclude.test(file)));
  } catch {
    // Python's patterns have forms that JavaScript's lack.
    return undefined;
  }
  const above = (path: string): string[] => (path === '.' ? [path] : [...above(posix.dirname(path)), path]);
  const mixed = new Set(excluded.flatMap(above));
  const paths = new Set(files.flatMap((file) => above(file).find((path) => !mixed.has(path)) ?? []));
  return paths.size > MAX_PATHS ? undefined : [...paths];
}
