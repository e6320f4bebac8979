// Finds the test runners inside a check, and words a command that runs only some of their tests.
import { existsSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { Selection } from '@keelson/contracts/proof';
import {
  DIALECTS,
  type Dialect,
  delegationOf,
  launchersOf,
  lineOf,
  programName,
  readSteps,
  roleOf,
  type ShellStep,
} from '@keelson/shell/checks';
import { familyOf, readText, shellWords } from '@keelson/workspace';
import { smallFile } from '../discover/manifests.ts';

export interface Runner {
  dialect: Dialect;
  /** Relative to the project, and '' for its top. */
  folder: string;
  /** The command up to its choice of tests, as typed. */
  start: string[];
  /** The paths and patterns that it is given. Without any, its own config chooses. */
  scope: { value: string; text: string }[];
  root: string;
}

/** Steps whose output a runner after them may need. */
const PREPARES = /^(?:\S*tsc(?!.*--noEmit)|go (?:build|generate)|cargo build)\b/;
const THRESHOLD_LAUNCHERS = /^(?:c8|nyc)$/;
const SETTINGS = ['pyproject.toml', 'setup.cfg', 'pytest.ini', 'tox.ini'];

/** The runners of a check that can be started on their own. */
export function runnersIn(command: string, root: string): Runner[] {
  const leaves = (steps: ShellStep[]): ShellStep[] =>
    steps.flatMap((step) => (step.call && !step.call.partly ? leaves(step.call.steps) : step));
  const runners: Runner[] = [];
  for (const step of leaves(readSteps({ text: command, folder: root }, (step) => delegationOf(step, smallFile)))) {
    const line = lineOf(step.words);
    const dialect = DIALECTS.find(({ starts }) => starts.test(line));
    const isPlain = step.spelling.texts.every((text) => !/[$`]/.test(text.replace(/'[^']*'/g, '')));
    if (dialect && isPlain && !step.input) runners.push(runnerOf(step, dialect, root));
    else if (roleOf(step) === 'other' || PREPARES.test(line)) break;
  }
  return runners;
}

function runnerOf(
  { spelling: { values, texts }, folder: absolute, env }: ShellStep,
  dialect: Dialect,
  root: string,
): Runner {
  const folder = relative(root, absolute).replaceAll('\\', '/');
  const launchers: string[] = [];
  let at = 0;
  for (const { length } of launchersOf(values)) {
    if (!THRESHOLD_LAUNCHERS.test(programName(values[at] ?? ''))) launchers.push(...texts.slice(at, at + length));
    at += length;
  }
  const start = [...launchers, texts[at] ?? ''];
  start[0] = located(start[0] ?? '', folder, root);
  const scope: Runner['scope'] = [];
  const takesValue = new Set(dialect.valued?.split(' '));
  for (at++; at < values.length; at++) {
    const [value = '', text = ''] = [values[at], texts[at]];
    const hasValue = takesValue.has(value) && !(values[at + 1] ?? '-').startsWith('-');
    const isPath =
      !value.startsWith('-') &&
      !/\/jest(?:\.js)?$/.test(value) &&
      (/[*/]|\.\.\./.test(value) || existsSync(join(absolute, value)));
    const isSubcommand =
      dialect.starts.test(`${lineOf(start.slice(launchers.length))} ${value}`) &&
      !dialect.starts.test(lineOf(start.slice(launchers.length)));
    if (isPath && !isSubcommand) scope.push({ value, text });
    else if (!dialect.dropped?.test(value)) start.push(...texts.slice(at, at + (hasValue ? 2 : 1)));
    if (hasValue) at++;
  }
  return {
    dialect,
    folder,
    root,
    scope,
    start: [...Object.entries(env).map(([name, value]) => `${name}=${value}`), ...start],
  };
}

/** A package script finds its programs in `node_modules/.bin`, which is not on the PATH here. */
export function located(program: string, folder: string, root: string): string {
  for (let up = folder || '.'; ; up = posix.dirname(up)) {
    const file = posix.join(up, 'node_modules/.bin', program);
    if (existsSync(join(root, file))) return shellWords([relative(join(root, folder), join(root, file))]);
    if (up === '.' || up.startsWith('..')) return program;
  }
}

const within = (folder: string, path: string): string | undefined =>
  folder === '' ? path : path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;

/** 0: the file is not this runner's. 1: it could be, but lies outside the paths that it is given. 2: it is. */
export function fitOf({ dialect, folder, scope, root }: Runner, path: string, { byImport = false } = {}): number {
  const file = within(folder, path);
  if (file === undefined || familyOf(path) !== dialect.family) return 0;
  const text = readText(join(root, path)) ?? '';
  const imported = DIALECTS.filter(
    ({ module }) => module && new RegExp(`(?:from|require\\()\\s*['"]${module}['"]`).test(text),
  );
  if ((byImport || imported.length > 0) && !imported.includes(dialect)) return 0;
  // What stands before a pattern's first wildcard is enough to tell one suite from another.
  const prefixes = scope.map(({ value }) => value.replace(/^\.(?:\/|$)/, '').replace(/(?:[*{]|\.\.\.).*/, ''));
  return prefixes.length === 0 || prefixes.some((prefix) => file.startsWith(prefix)) ? 2 : 1;
}

/** Without `files`, the runner's own paths stay. Either way it does not stop at the first failure. */
export function commandFor(runner: Runner, { files, names }: Selection): string | undefined {
  const { dialect, folder, root, start, scope } = runner;
  const settings = (): string => [...start, ...SETTINGS.map((file) => readText(join(root, folder, file)))].join('\n');
  const own = (files ?? []).map((path) => (within(folder, path) ?? path).replace(/^-/, './-'));
  const choice = dialect.choose(own, names?.length ? names : undefined, settings);
  if (!choice) return undefined;
  const line = [...start, shellWords(choice), ...(files ? [] : scope.map(({ text }) => text))]
    .filter(Boolean)
    .join(' ');
  return folder ? `cd ${shellWords([folder])} && ${line}` : line;
}

/** For each file the runner that fits it best, the deepest first. Undefined when no file has one. */
export function commandsFor(runners: Runner[], { files = [], names }: Selection, leastFit = 1): string[] | undefined {
  const chosen = new Map<Runner, string[]>();
  for (const path of files) {
    const ranked = runners.map((runner) => ({ runner, fit: fitOf(runner, path) })).filter(({ fit }) => fit >= leastFit);
    const [best] = ranked.sort((a, b) => b.fit - a.fit || b.runner.folder.length - a.runner.folder.length);
    if (best) chosen.set(best.runner, [...(chosen.get(best.runner) ?? []), path]);
  }
  const commands = [...chosen].flatMap(([runner, own]) => commandFor(runner, { files: own, names }) ?? []);
  return commands.length > 0 ? commands : undefined;
}
