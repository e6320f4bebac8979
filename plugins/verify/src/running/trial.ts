// One run of one check on one tree.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { Selection } from '@keelson/contracts/proof';
import type { CheckOutcome, Evidence, Grade } from '@keelson/contracts/verify';
import type { Workspace } from '@keelson/plugin-kit';
import { isRunner } from '@keelson/shell/checks';
import { pathWithin, readOutput, sha256 } from '@keelson/workspace';
import type { Options } from '../options.ts';
import { excerptOf } from '../results/excerpt.ts';
import { findReports, readNewReports } from '../results/junit.ts';
import { readTally } from '../results/read.ts';
import { total } from '../results/tally.ts';
import { warningsIn } from '../results/warnings.ts';
import { flawOf } from '../script/flaws.ts';
import { type Step, stepsOf } from '../script/steps.ts';
import { execute } from './execute.ts';
import { usesNodeTest, withoutIdleFiles } from './idle-files.ts';
import { endingOf, gradeOf } from './outcome.ts';
import { withoutTaskNames } from './packages.ts';
import { newOutputFile } from './store.ts';
import { faultsCounted, symptomsIn } from './symptoms.ts';

export interface Trial {
  evidence: Evidence & { outcome: CheckOutcome; grade: Grade };
  /** Every failing test by name, or else the lines that complain. Equal symptoms are the same failure. */
  symptoms: string[];
  warnings: string[];
  /** The programs that it came down to. */
  programs: string[];
  runsTests: boolean;
  /** It holds a test runner, which never got as far as reporting. */
  unreported: boolean;
  /** How many tests failed, or how many errors the tool counted. */
  faults: number;
  /** Its failing tests, which are known to fail alone too. */
  focus?: Selection;
  /** The user's words, by which its failing tests are to fail. */
  order?: string;
  /** As it was before any blame, which depends on the base. */
  raw?: Trial;
}

export const amended = (trial: Trial, fields: Partial<Trial['evidence']>): Trial => ({
  ...trial,
  evidence: { ...trial.evidence, ...fields },
});

/** Empty once the file has been pruned. */
export function outputOf({ evidence: { outputFile } }: Trial, { project }: Workspace): string {
  const file = outputFile && resolve(project, outputFile);
  return file && existsSync(file) ? withoutTaskNames(readOutput(file, MAX_READ_BYTES)) : '';
}

export interface Setting {
  workspace: Workspace;
  tree: string;
  options: Options;
  signal: AbortSignal;
}

const MAX_READ_BYTES = 32 * 1024 * 1024;
const MAX_NAMED_FAILURES = 20;

export async function runTrial(command: string, { workspace, tree, options, signal }: Setting): Promise<Trial> {
  const steps = stepsOf(command, workspace.root);
  const flaw = flawOf(steps);
  const outputFile = newOutputFile(workspace);
  const reports = reportFinder(workspace, steps, options);
  const reportsBefore = reports();

  writeFileSync(outputFile, '');
  const { exitCode, durationMs, stopped } =
    flaw?.outcome === 'watch_mode'
      ? { exitCode: null, durationMs: 0, stopped: flaw }
      : await execute(workspace, { command, steps, outputFile, timeoutSeconds: options.timeoutSeconds, signal });

  // Paths are made relative, so that a run in a copy reads like one in the project.
  const output = withoutTaskNames(readOutput(outputFile, MAX_READ_BYTES)).replaceAll(`file://${workspace.root}/`, '');
  const relative = output.replaceAll(workspace.root + (process.platform === 'win32' ? '\\' : '/'), '');
  const printed = withoutIdleFiles(readTally(relative), relative, steps, workspace.root);
  const written = readNewReports(reportsBefore, reports());
  const tally = printed && (total(printed) > 0 || !written) ? printed : written;
  const { outcome, reason } = endingOf({ exitCode, output, tally, flaw: stopped ?? flaw });
  const passed = outcome === 'passed';
  const failures = tally?.failures.length ? tally.failures : (written?.failures ?? []);
  return {
    evidence: {
      ...{ command, passed, outcome, reason, exitCode, durationMs, tree },
      counts: tally && { passed: tally.passed, failed: tally.failed, skipped: tally.skipped },
      grade: gradeOf(steps, tally),
      outputDigest: `sha256:${sha256(readFileSync(outputFile))}`,
      outputFile: pathWithin(workspace.project, outputFile),
      ...(failures.length > 0 && { failures: [...new Set(failures)].slice(0, MAX_NAMED_FAILURES) }),
      ...(!passed && { excerpt: excerptOf(relative, failures) }),
    },
    symptoms: passed
      ? []
      : failures.length > 0
        ? failures
        : symptomsIn(relative.replaceAll(workspace.root, '.'), fileFinder(workspace, steps)),
    faults: passed ? 0 : (tally?.failed ?? faultsCounted(relative)),
    warnings: warningsIn(relative),
    programs: steps.map(({ words }) => words.join(' ')),
    runsTests: tally !== undefined || steps.some(({ role }) => role === 'tests'),
    unreported: tally === undefined && steps.some((step) => isRunner(step.words) || usesNodeTest(step, workspace.root)),
  };
}

/** A tool that runs in a package of a monorepo names files from there. */
function fileFinder({ root }: Workspace, steps: Step[]): (path: string) => boolean {
  const folders = [...new Set([root, ...steps.flatMap(({ folder }) => folder ?? [])])];
  return (path) => !path.includes('node_modules') && folders.some((folder) => existsSync(resolve(folder, path)));
}

function reportFinder(workspace: Workspace, steps: Step[], options: Options): () => ReturnType<typeof findReports> {
  const words = steps.flatMap((step) => step.words);
  const named = words.flatMap((word) => /(?:^|=)([^=]+\.xml)$/.exec(word)?.[1] ?? []);
  const entered = steps.flatMap(({ words: [program, folder] }) => (program === 'cd' && folder ? folder : []));
  const builds = words.some((word) => /\b(?:mvnw?|gradlew?)\b/.test(word))
    ? workspace.files().filter((path) => /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/.test(path))
    : [];
  const modules = [...new Set(['.', ...entered, ...builds.map((path) => posix.dirname(path))])];
  return () => findReports(workspace.root, modules, [...named, ...options.reports]);
}
