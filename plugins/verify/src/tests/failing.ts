// Finds the tests that failed in the project's files, so that only those run again.
import { join } from 'node:path';
import type { Selection } from '@keelson/contracts/proof';
import type { Workspace } from '@keelson/plugin-kit';
import { filesMentioning, isTestProgram, readText } from '@keelson/workspace';
import type { Trial } from '../running/trial.ts';
import { holdsTests, ownName, testsIn } from './declared.ts';
import { commandFor, commandsFor, type Runner, runnersIn } from './runners.ts';

const MAX_NAMES = 50;
const MAX_FILES = 50;
const PATH = /[\w@./[\]-]+\.\w+/g;

export interface Failing {
  /** As the runner names it. */
  failure: string;
  path?: string;
  /** Its own name and its code, where a file declares it by that name. */
  name?: string;
  text?: string;
}

export function locate(failures: string[], workspace: Workspace): Failing[] {
  const some = [...new Set(failures)].slice(0, MAX_NAMES * 2);
  const tests = new Set(workspace.files().filter(isTestProgram));
  const holders = filesMentioning(workspace, some.map(ownName), { anywhere: true }).filter((path) =>
    holdsTests({ path }),
  );
  const declared = holders.flatMap((path) =>
    testsIn(path, readText(join(workspace.root, path))?.replaceAll('\r\n', '\n') ?? ''),
  );
  return some.flatMap((failure): Failing[] => {
    // In a monorepo the runner names a file from its own package.
    const named = (failure.match(PATH) ?? []).flatMap((file) =>
      tests.has(file) ? file : [...tests].filter((path) => path.endsWith(`/${file}`)),
    );
    const found = declared.filter(
      ({ name, path }) => name === ownName(failure) && (named.length === 0 || named.includes(path)),
    );
    if (found.length > 0) return found.map(({ path, name, text }) => ({ failure, path, name, text }));
    return named.length > 0 ? named.map((path) => ({ failure, path })) : [{ failure }];
  });
}

/** Undefined when some cannot be found, or there are too many to name. */
export function selectionOf(failing: Failing[]): Selection | undefined {
  const files = [...new Set(failing.flatMap(({ path }) => path ?? []))];
  if (failing.length === 0 || failing.some(({ path }) => !path) || files.length > MAX_FILES) return undefined;
  const names = [...new Set(failing.flatMap(({ name }) => name ?? []))];
  return failing.every(({ name }) => name) && names.length <= MAX_NAMES ? { files, names } : { files };
}

/** One command that runs only these tests of a check. */
export function narrowed(command: string, failures: string[], workspace: Workspace): string | undefined {
  const selection = selectionOf(locate(failures, workspace));
  const [narrow, ...others] = (selection && commandsFor(runnersIn(command, workspace.root), selection)) ?? [];
  return others.length === 0 ? narrow : undefined;
}

const STOPPED =
  /^!+ (?:stopping after|Interrupted: \d+ errors? during collection|xdist.*stopping)|^error: test failed, to rerun pass(?![\s\S]*targets? failed)/m;
const STOPS = /(?:^|\s)(?:--bail\b(?!=0)|-b\b|--?fail-?fast\b)/;
const CONFIG = /(?:^|\/)(?:(?:vite|vitest|jest)\.config\.\w+|\.mocharc\.\w+)$/;

/** Commands for the tests that a failure kept from running, as under `pytest -x` or after a panic in Go. */
export function leftOut(trial: Trial, output: string, runners: Runner[], workspace: Workspace): string[] {
  const isConfigured = (): boolean =>
    !trial.programs.some((line) => /--bail=0|--no-bail/.test(line)) &&
    runners.some(({ dialect }) => dialect.family === 'js') &&
    filesMentioning(workspace, ['bail']).some((path) => CONFIG.test(path));
  if (STOPPED.test(output) || trial.programs.some((line) => STOPS.test(line)) || isConfigured()) {
    return runners.flatMap((runner) => commandFor(runner, {}) ?? []);
  }
  const go = runners.find(({ dialect }) => dialect.family === 'go');
  if (!go || !/^(?:panic|fatal error): /m.test(output)) return [];
  const ended = new Set([...output.matchAll(/--- (?:PASS|FAIL|SKIP): (\w+) \(/g)].map(([, name]) => name));
  // A test that dies in another goroutine never reports, so the last one to start is taken for it.
  for (const [, name] of output.matchAll(/^=== RUN +(\w+)\S*\n(?:(?!=== RUN|--- ).*\n)*?(?:panic|fatal error): /gm))
    ended.add(name);
  const wanted = /-run=.?\^\(([\w|]+)\)/.exec(trial.programs.join('\n'))?.[1]?.split('|');
  const packages = [...output.matchAll(/^FAIL\t(\S+)\t/gm)].map(([, path = '']) => path);
  const module = /^module +(\S+)/m.exec(readText(join(workspace.root, go.folder, 'go.mod')) ?? '')?.[1] ?? '';
  const folders = packages.map((path) => join(go.folder, path.slice(module.length + 1)));
  const rest = workspace
    .files()
    .filter((path) => path.endsWith('_test.go') && folders.includes(join(path, '..')))
    .flatMap((path) => testsIn(path, readText(join(workspace.root, path)) ?? ''))
    .filter(({ name = '' }) => !ended.has(name) && (wanted?.includes(name) ?? true));
  const selection = { files: rest.map(({ path }) => path), names: rest.flatMap(({ name }) => name ?? []) };
  return rest.length > 0 ? [commandFor(go, selection) ?? []].flat() : [];
}
