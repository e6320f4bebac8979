// Makes sure that every test which a change adds has run, by the right command, or says that it has not.
import { posix } from 'node:path';
import type { DeclaredTest } from '@keelson/contracts/proof';
import type { Finding, Workspace } from '@keelson/plugin-kit';
import { shellWords } from '@keelson/workspace';
import { packageAt } from '../discover/manifests.ts';
import { messages } from '../messages.ts';
import { amended, outputOf, type Trial } from '../running/trial.ts';
import { commandFor, fitOf, type Runner, runnersIn } from '../tests/runners.ts';
import { attempt } from './attempt.ts';
import type { Case } from './case.ts';
import { orderFor } from './orders.ts';

export interface NewTestsRun {
  /** Of tests that the project's checks leave out. */
  trials: Trial[];
  /** The runners that those needed. */
  runners: Runner[];
  findings: Finding[];
}

const PASS_LINE = /^\s*(?:ok \d+|[✔✓√]|--- PASS|\(pass\))|\bPASSED\b|\.\.\. ok\b/;
const SKIP_LINE = /# *(?:SKIP|TODO)|^\s*(?:--- SKIP|[○↓﹣]|\(skip\))|\bSKIPPED\b|\.\.\. ignored/;
/** What a suite needs and this machine lacks, as opposed to a fault in the code. */
const NOT_HERE = /Executable doesn't exist|ECONNREFUSED|Connection refused/;
const MAX_FILES = 10;

export async function runNewTests(matter: Case, done: Trial[], own: Runner[], tree: string): Promise<NewTestsRun> {
  const { bench, tests } = matter;
  const { workspace } = bench;
  const added = tests.filter(({ change }) => change === 'added');
  const found: NewTestsRun = { trials: [], runners: [], findings: [] };
  const reports =
    added.length === 0 ? [] : done.filter(({ runsTests }) => runsTests).map((trial) => reportOf(trial, workspace));
  const unseen = added.filter((test) => !reports.some((report) => report.ran(test)));

  for (const path of [...new Set(unseen.map((test) => test.path))].slice(0, MAX_FILES)) {
    let left = unseen.filter((test) => test.path === path);
    const isSkipped = (test: DeclaredTest): boolean => reports.some((report) => report.skipped(test));
    const fitting = [...own, ...otherSuites(path, workspace)].map((runner) => ({ runner, fit: fitOf(runner, path) }));
    const runners = fitting.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit);
    let isKnown = reports.some(({ namesTests }) => namesTests) || fitting.length > 0;
    for (const { runner, fit } of left.every(isSkipped) ? [] : runners) {
      const names = left.every(({ name }) => name) ? left.flatMap(({ name }) => name ?? []) : undefined;
      const command = commandFor(runner, { files: [path], names });
      const trial = command && (await attempt(command, bench, tree));
      if (!trial || NOT_HERE.test(trial.evidence.excerpt ?? '')) continue;
      const { passed, outcome } = trial.evidence;
      const isFailure = outcome === 'failed' && !trial.unreported;
      if (!passed && !isFailure) continue;
      const report = reportOf(trial, workspace);
      const isOutside = !own.includes(runner) || fit === 1 || (names && reports.some(({ namesTests }) => namesTests));
      if (isFailure || isOutside) found.trials.push(amended(trial, { blamed: isFailure || undefined, kind: 'test' }));
      if (!own.includes(runner)) found.runners.push(runner);
      left = isFailure || !report.namesTests ? [] : left.filter((test) => test.name !== undefined && !report.ran(test));
      isKnown = true;
      break;
    }
    const [first] = left;
    if (!first || !isKnown) continue;
    const names = left
      .map(({ name, line }) => name ?? `${path}:${line}`)
      .slice(0, 5)
      .join(', ');
    const order = orderFor(matter, ['skip'], first.name ?? '', left.length === 1);
    found.findings.push({
      ...{ code: 'new_test_not_run', severity: 'medium', file: path, line: first.line, accepted: order?.quote },
      message: left.every(isSkipped) ? messages.newTestSkipped({ names }) : messages.newTestNotRun({ names }),
    });
  }
  return found;
}

/** What one run's output says of single tests. */
function reportOf(trial: Trial, workspace: Workspace) {
  const output = outputOf(trial, workspace).replaceAll('\\#', '#').replaceAll('\\\\', '\\');
  const lines = output.split('\n');
  const skips = lines.filter((line) => SKIP_LINE.test(line));
  const passes = lines.filter((line) => PASS_LINE.test(line) && !SKIP_LINE.test(line));
  const has = (among: string[], { name }: DeclaredTest): boolean =>
    name !== undefined &&
    among.some((line) => line.includes(name) && !/\w/.test(line.charAt(line.lastIndexOf(name) + name.length)));
  // vitest and jest name only the files that they ran.
  const isFileLine = (line: string): boolean => /\(\d+ tests?\b|\.\w+$/.test(line.replace(/ \(?[\d.]+ ?m?s\)?$/, ''));
  const ranWholeFile = ({ path }: DeclaredTest): boolean =>
    lines.some(
      (line) =>
        /^\s*(?:PASS |✓ .*\(\d+ tests?\))/.test(line) &&
        line.includes(posix.basename(path)) &&
        (line.includes('✓') || !trial.evidence.counts?.skipped),
    );
  return {
    namesTests: passes.some((line) => !isFileLine(line)),
    ran: (test: DeclaredTest): boolean => has(passes, test) || has(trial.symptoms, test) || ranWholeFile(test),
    skipped: (test: DeclaredTest): boolean => has(skips, test),
  };
}

/** The runners of the other scripts of the package that holds `path`, and the one that needs no script. */
function otherSuites(path: string, { root }: Workspace): Runner[] {
  const folders = path.split('/').map((_, at, parts) => parts.slice(0, at).join('/') || '.');
  const folder = folders.findLast((candidate) => packageAt(posix.join(root, candidate)));
  const scripts = Object.keys((folder && packageAt(posix.join(root, folder))?.scripts) ?? {});
  const commands = scripts
    .filter((name) => !/watch|update|debug|ui\b|^(?:pre|post)/.test(name))
    .map((name) => `cd ${shellWords([folder ?? '.'])} && npm run ${shellWords([name])}`);
  const suites = commands
    .flatMap((command) => runnersIn(command, root))
    .filter(({ start }) => !start.some((word) => /^(?:-u|-w|--(?:watch|update|ui))/.test(word)));
  return [...suites, ...runnersIn('node --test', root).filter((runner) => fitOf(runner, path, { byImport: true }) > 0)];
}
