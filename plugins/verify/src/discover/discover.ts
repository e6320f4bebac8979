// The project's checks. CI says which they are. Where it is silent, tasks and the tools' own settings do.
import { join, posix } from 'node:path';
import { CHECK_KINDS, type CheckKind, type ProjectCheck } from '@keelson/contracts/verify';
import { textOf, type Workspace } from '@keelson/plugin-kit';
import { githubSteps } from './ci/github.ts';
import { gitlabSteps } from './ci/gitlab.ts';
import type { CiStep } from './ci/job.ts';
import { configuredTools, type Declared, namedTasks, taskFilesAt } from './declared.ts';
import { distinct } from './distinct.ts';
import { checksIn, type Found } from './expand.ts';
import { packageAt } from './manifests.ts';
import { messages } from './messages.ts';
import type { Site } from './site.ts';
import { placed } from './spell.ts';
import { type Suite, suitesOf } from './suites.ts';
import { hookRuns, PRE_COMMIT_FILE } from './tasks/pre-commit.ts';

type Candidate = Found & Pick<ProjectCheck, 'source'> & Partial<Pick<CiStep, 'step' | 'job' | 'script'>>;

/** In the order that they should run. `changed` puts the nearest tests first. Runs no project code. */
export const discover = (workspace: Workspace, changed: string[], env: NodeJS.ProcessEnv): ProjectCheck[] =>
  checksOf({ root: workspace.root, files: workspace.files(), changed, env });

export function checksOf(site: Site): ProjectCheck[] {
  const systems = [githubSteps(site), gitlabSteps(site)];
  const ofCi = systems
    .flatMap(({ steps }) => steps)
    .sort((a, b) => Number(!!a.cannotRun) - Number(!!b.cannotRun))
    .flatMap((step) => inCiStep(site, step));
  const isKnown = ofCi.length > 0 && systems.every(({ partly, unreadable }) => !partly && unreadable.length === 0);
  const hooks = hookRuns(site, isKnown).flatMap((command) => inFolder(site, '', { command, source: PRE_COMMIT_FILE }));
  const runs = (kind: CheckKind): boolean => ofCi.some((check) => check.kind === kind && !check.cannotRun);
  // A kind that CI leaves out is not the project's concern, but for its tests.
  const wanted = CHECK_KINDS.filter(
    (kind) => kind !== 'test' && !runs(kind) && (!isKnown || ofCi.some((check) => check.kind === kind)),
  );

  const { tests, early, apart } = testsOf(site);
  const declared = ['', ...apart].flatMap((path) => declaredIn(site, path, wanted, [...ofCi, ...hooks, ...tests]));
  const standIns = declared.filter((check) => mayStandIn(check, ofCi));
  const all = distinct([...ofCi, ...standIns, ...(runs('test') ? [] : tests), ...hooks]);
  const ahead = early.filter(
    ({ command, kind, cannotRun }) => kind === 'test' && !cannotRun && !all.some((check) => check.command === command),
  );
  const unreadable = systems
    .flatMap((system) => system.unreadable)
    .map(({ source, cause }): Candidate => {
      const cannotRun = textOf(messages.unreadableCi({ cause: cause.split('\n')[0] ?? '' }));
      return { command: source, kind: 'test', source, cannotRun, covers: [] };
    });
  const rank = rankIn(site, ofCi);
  return [...ahead, ...all, ...unreadable]
    .sort((a, b) => rank(a) - rank(b))
    .map(({ command, kind, source, cannotRun, early }) => ({
      command,
      kind,
      source,
      ...(cannotRun && { cannotRun }),
      ...(early && { early }),
    }));
}

/** Where CI has a check of its kind, only another way to run the same tools will do: others may object to what CI allows. */
function mayStandIn({ kind, cannotRun, covers }: Candidate, ofCi: Candidate[]): boolean {
  if (!ofCi.some((check) => check.kind === kind)) return true;
  const tools = new Set(ofCi.flatMap((check) => check.covers.map(({ tool }) => tool)));
  return !cannotRun && covers.length > 0 && covers.every(({ tool }) => tools.has(tool));
}

function inCiStep(site: Site, { cannotRun, cannotTest, ...origin }: CiStep): Candidate[] {
  return checksIn(site, origin.script).map((check) => ({
    ...{ ...check, ...origin },
    cannotRun: cannotRun ?? (check.kind === 'test' ? cannotTest : undefined) ?? check.cannotRun,
  }));
}

const inFolder = (site: Site, path: string, { command, source }: Declared): Candidate[] =>
  checksIn(site, { text: command, folder: join(site.root, path) }).map((check) => ({ ...check, source }));

function testsOf(site: Site): { tests: Candidate[]; early: Candidate[]; apart: string[] } {
  const testsIn = (suite: Suite): Candidate[] => {
    const found = inFolder(site, suite.path, suite);
    // A manifest that does not parse still gets its command, whose failure says what is wrong with it.
    const command = found.length === 0 && placed(site, { folder: join(site.root, suite.path), env: {} }, suite.command);
    const isBroken = command && suite.source.endsWith('package.json') && !packageAt(join(site.root, suite.path));
    return isBroken
      ? [{ command, kind: 'test', source: suite.source, covers: [] }]
      : found.map((check) => ({ ...check, early: suite.early }));
  };
  const hasScript = typeof packageAt(site.root)?.scripts?.test === 'string';
  const files = taskFilesAt(site, site.root).slice(hasScript ? 1 : 0);
  const byTox = files.flatMap(({ call, source }) => (call === 'tox -e' ? { command: 'tox -e py', source } : []));
  const tasks = [...namedTasks(files, 'test'), ...byTox].flatMap((task) => {
    const suite = { ...task, path: '' };
    const tests = testsIn(suite).filter(({ kind, cannotRun }) => kind === 'test' && !cannotRun);
    const caller = ` ${task.command.split(' ')[0]}`;
    const showsRunner = tests.some(({ covers }) => covers.some(({ tool }) => !tool.endsWith(caller)));
    return tests.length > 0 ? { suite, showsRunner } : [];
  });
  // A task in which no runner can be seen does not take the place of a language's own command.
  const plain = tasks.find(({ showsRunner }) => showsRunner);
  const { suites, apart } = suitesOf(site, plain ? [plain.suite] : []);
  const all = (suites.length > 0 ? suites : tasks.slice(0, 1).map(({ suite }) => suite)).flatMap(testsIn);
  return { tests: all.filter(({ early }) => !early), early: all.filter(({ early }) => early), apart };
}

function declaredIn(site: Site, path: string, kinds: CheckKind[], others: Candidate[]): Candidate[] {
  const folder = join(site.root, path);
  const read = (all: Declared[]): Candidate[] =>
    all.flatMap(({ command, source }) => inFolder(site, path, { command, source: posix.join(path, source) }));
  const files = kinds.length > 0 ? taskFilesAt(site, folder) : [];
  const named = read(kinds.flatMap((kind) => namedTasks(files, kind))).filter(({ kind }) => kinds.includes(kind));
  const names = site.files.filter((file) => posix.dirname(file) === (path || '.')).map((file) => posix.basename(file));
  const isServed = (kind: CheckKind): boolean =>
    [...named, ...(path ? [] : others)].some((check) => check.kind === kind && !check.cannotRun);
  // A build that runs the compiler has checked the types.
  const compiles = [...named, ...others].some(({ covers }) => covers.some(({ tool }) => tool.endsWith('tsc')));
  const tools = kinds.flatMap((kind) =>
    isServed(kind) || (kind === 'types' && compiles) ? [] : configuredTools(folder, names, kind),
  );
  return [...named, ...read(tools)];
}

/** By kind. But packages read each other as built, so what CI runs after their build also does so here. */
function rankIn(site: Site, ofCi: Candidate[]): (check: Candidate) => number {
  const hasPackages = site.files.includes('pnpm-workspace.yaml') || 'workspaces' in (packageAt(site.root) ?? {});
  return (check) => {
    const before = ofCi.slice(0, Math.max(ofCi.indexOf(check), 0));
    const waits =
      hasPackages &&
      /lint|types/.test(check.kind) &&
      before.some(({ job, kind }) => job === check.job && kind === 'build');
    const readsBuild = check.kind !== 'test' && check.covers.some(({ tool }) => / (?:publint|attw)$/.test(tool));
    return waits || readsBuild ? CHECK_KINDS.indexOf('build') + 0.5 : CHECK_KINDS.indexOf(check.kind);
  };
}
