// From a piece of shell to the checks in it. A script runs whole when it is one check and does nothing else that
// matters. Otherwise its checks run one by one, so that neither an old fault nor an install stands in their way.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { CheckKind, ProjectCheck } from '@keelson/contracts/verify';
import { textOf } from '@keelson/plugin-kit';
import {
  anyOf,
  everyStep,
  lineOf,
  PACKAGE_MANAGERS,
  readSteps,
  roleOf,
  type Script,
  type ShellStep,
  watches,
} from '@keelson/shell/checks';
import { type Cover, coverOf } from './distinct.ts';
import { doesHarm, kindOfName, kindOfStep, ownFileOf } from './kinds.ts';
import { packageAt, smallFile } from './manifests.ts';
import { messages } from './messages.ts';
import { foldersUp, inNodeModules, onPath, pathIn, type Site } from './site.ts';
import { formOf, hasOpenValues, isMisplaced, placed, spelled, whyNot } from './spell.ts';
import { type Task, taskOf } from './tasks/tasks.ts';

type Step = ShellStep<Task>;

export interface Found extends Omit<ProjectCheck, 'source'> {
  covers: Cover[];
}

const FILE_WORK = anyOf('rm|rimraf|del|del-cli|premove|mkdir|mkdirp|cp|cpy|copyfiles|mv|touch|chmod|shx');
const REMOVES = /^(?:rm|rimraf|del|del-cli|premove|mv)$/;
const FEEDS = anyOf('find|git (?:ls-files|grep|diff)|go list|ls|echo');

export const checksIn = (site: Site, script: Script): Found[] =>
  expand(
    site,
    readSteps<Task>(script, (step) => taskOf(site, step)),
  );

/** `named` is what the script around them says that it checks. Only then is a step that nobody knows trusted. */
function expand(site: Site, steps: Step[], named?: CheckKind): Found[] {
  const found: Found[] = [];
  let preparation: Found[] = [];
  for (const step of steps) {
    const checks = checksOf(site, step, named);
    const own = checks.length === 0 && named && isProjectsOwn(site, step) ? asStep(site, step, named) : undefined;
    if (own && (named === 'test' || named === 'build' || isFileWork(step))) preparation.push(own);
    else if (own) found.push(own);
    for (const check of checks) {
      // Tests that read a build must be able to run alone, on other code too.
      if (named === 'test' && check.kind === 'build') preparation.push(check);
      else if (check.kind === 'test' || check.kind === 'build')
        found.push(joined([...preparation.splice(0), check], check.kind));
      else found.push(check);
    }
  }
  if (named === 'build' && found.at(-1)?.kind === 'build') preparation = [...found.splice(-1), ...preparation];
  // What follows the tests only tidies up or reports, unless it builds.
  const hasTests = found.some(({ kind }) => kind === 'test');
  const left = preparation.filter(({ kind, command }) => !hasTests || kind === 'build' || /test/.test(command));
  const kind = left.findLast(({ covers }) => covers.length > 0)?.kind;
  return kind ? [...found, joined(left, kind)] : found;
}

function joined(parts: Found[], kind: CheckKind): Found {
  const alone = (command: string): string => (parts.length > 1 && command.startsWith('cd ') ? `(${command})` : command);
  const cannotRun = parts.find((part) => part.cannotRun)?.cannotRun;
  const command = parts.map((part) => alone(part.command)).join(' && ');
  return { command, kind, cannotRun, covers: parts.flatMap(({ covers }) => covers) };
}

function checksOf(site: Site, step: Step, named?: CheckKind): Found[] {
  if (doesHarm(step)) return [];
  const file = ownFileOf(step);
  const kind = step.call
    ? undefined
    : (kindOfStep(step) ?? (named || !file ? undefined : kindOfFile(site, step, file)));
  // What the project lets fail is no check. A formatter that only prints is judged by what reads its output.
  const isExcused = step.hiddenBy && !step.hiddenBy.startsWith('| ') && !formOf(site, step).printsOnly;
  if (isExcused && !(named === 'test' && (kind === 'test' || step.call))) return [];
  if (step.call) return ofCall(site, step, step.call, named);
  if (!kind) return expand(site, step.within);
  const isFed = step.input === undefined || FEEDS.test(step.input);
  if (!isFed || watches(step.words) || everyStep(step.within).some(doesHarm)) return [];
  const isTypeCheck = kind === 'build' && (named === 'types' || named === 'lint');
  const check = asStep(site, step, isTypeCheck ? 'types' : named === 'build' && kind === 'types' ? named : kind);
  return check ? [check] : [];
}

function kindOfFile(site: Site, { folder }: Step, file: string): CheckKind | undefined {
  return site.files.includes(pathIn(site, join(folder, file))) ? kindOfName(file) : undefined;
}

const isFileWork = ({ words }: Step): boolean => FILE_WORK.test(lineOf(words));

function isProjectsOwn(site: Site, step: Step): boolean {
  if (step.hiddenBy || step.input || step.outputs.length > 0 || hasOpenValues(step)) return false;
  if (everyStep([step]).some((each) => mustNotRun(site, each))) return false;
  return !!step.call || isFileWork(step) || !!ownFileOf(step) || inNodeModules(site, step.folder, step.words[0] ?? '.');
}

function asStep(site: Site, step: Step, kind: CheckKind): Found | undefined {
  const { call } = step;
  if (call) {
    const check = whole(site, step, call, kind);
    const onlyTidies = everyStep(call.steps).every((each) => each.call || isFileWork(each));
    return check && onlyTidies && !call.partly ? { ...check, covers: [] } : check;
  }
  const check = spelled(site, step);
  const cannotRun = check?.cannotRun ?? (kind === 'build' ? rewritesBuild(site, [step]) : undefined);
  return check && { ...check, cannotRun, kind, covers: isFileWork(step) ? [] : [coverOf(step)] };
}

/** It removes or overwrites the project's own files, or what is installed for it. */
function losesFiles(site: Site, { words, folder }: Step): boolean {
  const [program = '', ...args] = words[0] === 'shx' ? words.slice(1) : words;
  const operands = args.filter((arg) => !arg.startsWith('-'));
  const targets = REMOVES.test(program) ? operands : /^(?:cp|cpy)$/.test(program) ? operands.slice(-1) : [];
  return targets.some((target) => {
    const path = pathIn(site, resolve(folder, target));
    const holds = (file: string): boolean => file === path || (REMOVES.test(program) && file.startsWith(`${path}/`));
    return /(?:^|\/)(?:node_modules|\.?venv)$/.test(path) || site.files.some(holds);
  });
}

const mustNotRun = (site: Site, step: Step): boolean =>
  doesHarm(step) ||
  losesFiles(site, step) ||
  step.call?.opens === true ||
  (!step.call && formOf(site, step).changed) ||
  step.outputs.some((file) => site.files.includes(pathIn(site, join(step.folder, file)))) ||
  (step.words.length > 0 && isMisplaced(site, step));

function ofCall(site: Site, step: Step, call: NonNullable<Step['call']>, outer?: CheckKind): Found[] {
  const named = call.name === undefined ? outer : kindOfName(call.name);
  const inner = everyStep(call.steps);
  const leaves = inner.filter((each) => !each.call && each.words.length > 0);
  const checks = leaves.filter((each) => kindOfStep(each) && (named !== 'test' || kindOfStep(each) !== 'build'));
  const others = leaves.filter((each) => !kindOfStep(each) && roleOf(each) === 'other' && !isFileWork(each));
  const kinds = checks.map(kindOfStep);
  const kind = kinds.includes('test')
    ? 'test'
    : named === 'build' || kinds[0] === 'build'
      ? (named ?? 'build')
      : (kinds[0] ?? named);
  const leftOut = call.leftOut ? [{ ...call.leftOut, covers: [] }] : [];
  if (!kind || (named !== 'test' && checks.length + others.length === 0 && !call.partly)) {
    return [...expand(site, call.steps), ...leftOut];
  }

  const isTangled = inner.some(
    (each) =>
      each.hiddenBy === '&' ||
      (checks.includes(each) && hasOpenValues(each)) ||
      everyStep(each.within).some((deep) => checks.includes(deep)),
  );
  const hasSeveral =
    !call.fans &&
    kind !== 'build' &&
    !isTangled &&
    (checks.length > 1 || (named === 'test' && kind !== 'test' && others.length > 0));
  const obstacle = [step, ...inner].find((each) => mustNotRun(site, each));
  const lacksCaller = [step, ...inner].some(
    (each) => each.call && whyNot(site, each) && !(each === step && byNpm(site, step)),
  );
  // A formatter that only prints could not fail the script.
  const isMute = leaves.length === 1 && checks.some((each) => formOf(site, each).printsOnly);
  if (!obstacle && !hasSeveral && !lacksCaller && !isMute && !hasOpenValues(step) && (named || others.length === 0)) {
    const check = whole(site, step, call, kind);
    return check ? [check] : [];
  }

  const parts = expand(site, call.steps, named);
  if (parts.length > 0 || !named || call.opens) return [...parts, ...leftOut];
  const check = whole(site, step, call, kind);
  const why = obstacle
    ? textOf(messages.doesHarm({ step: obstacle.spelling.values.slice(0, 3).join(' ') }))
    : undefined;
  const cannotRun = why ?? check?.cannotRun ?? (hasOpenValues(step) ? textOf(messages.onlyCiKnows()) : undefined);
  return check ? [{ ...check, cannotRun }] : [];
}

/** Any manager can run a script once the dependencies are in node_modules. */
function byNpm(site: Site, { words: [manager = '', ...args], call }: Step): string | undefined {
  const isBare = args.filter((arg) => arg !== 'run' && arg !== call?.name).length === 0;
  if (!PACKAGE_MANAGERS.test(manager) || !call?.name || !isBare || (manager !== 'npm' && onPath(site, manager)))
    return undefined;
  return call.name === 'test' ? 'npm test' : `npm run ${call.name}`;
}

function whole(site: Site, step: Step, call: NonNullable<Step['call']>, kind: CheckKind): Found | undefined {
  const viaNpm = byNpm(site, step);
  const command = viaNpm ? placed(site, step, viaNpm) : spelled(site, step)?.command;
  const leaves = everyStep(call.steps).filter((each) => !each.call && each.words.length > 0);
  const sure = unconditional(call.steps).filter((each) => !each.hiddenBy && !hasOpenValues(each));
  const needed = [
    ...(viaNpm ? [] : [step]),
    ...sure.filter((each) => kindOfStep(each) || ownFileOf(each) || /^(?:docker|bun|deno)/.test(each.words[0] ?? '')),
  ];
  // A change that aims the tests at a missing program must meet that failure, and not be excused from them.
  const isEdited = (each: Step): boolean =>
    ['package.json', 'Makefile', each.words[0] ?? ''].some((file) =>
      site.changed.includes(pathIn(site, join(each.folder, file))),
    );
  const cannotRun =
    needed.map((each) => (kind === 'test' && isEdited(each) ? undefined : whyNot(site, each))).find(Boolean) ??
    lacksPackages(site, step) ??
    (kind === 'build' ? rewritesBuild(site, leaves) : undefined);
  // What it runs in a branch only may not run, and so takes the place of no other check.
  const judging = (steps: Step[]): Step[] => steps.filter((each) => kindOfStep(each) || ownFileOf(each));
  const judges = [judging(unconditional(call.steps)), judging(leaves)].find(({ length }) => length > 0) ?? [step];
  return command === undefined ? undefined : { command, kind, cannotRun, covers: judges.map(coverOf) };
}

const unconditional = (steps: Step[]): Step[] =>
  steps.flatMap((step) => (step.call ? unconditional(step.call.steps) : step));

/** CI installs the dependencies of a project within the project, which few people do on their own machine. */
function lacksPackages(site: Site, { folder, call }: Step): string | undefined {
  const own = call?.scripts[0]?.folder ?? folder;
  const { dependencies, devDependencies } = (own !== site.root && packageAt(own)) || {};
  const names = Object.keys({ ...dependencies, ...devDependencies });
  const isThere = (name: string): boolean =>
    foldersUp(site, own).some((each) => existsSync(join(each, 'node_modules', name)));
  const wasInstalled = existsSync(join(site.root, 'node_modules'));
  const missing = wasInstalled && !existsSync(join(own, 'node_modules')) && !names.some(isThere) && names[0];
  return missing ? textOf(messages.notInstalled({ program: missing })) : undefined;
}

/** Some projects commit what they build. */
function rewritesBuild(site: Site, steps: Step[]): string | undefined {
  const outputs = steps.flatMap(({ folder, words }) => {
    if (/^(?:go|cargo) /.test(lineOf(words))) return [];
    const outDir = /^\s*"outDir"\s*:\s*"([^"]+)"/m.exec(smallFile(join(folder, 'tsconfig.json')) ?? '')?.[1];
    return ['dist', ...(outDir ? [outDir] : [])].map((name) => `${pathIn(site, join(folder, name))}/`);
  });
  const folder = [...new Set(outputs)].find((output) =>
    site.files.some((file) => file.startsWith(output) && /\.(?:[cm]?js|css)$/.test(file)),
  );
  return folder && textOf(messages.rewritesBuild({ folder }));
}
