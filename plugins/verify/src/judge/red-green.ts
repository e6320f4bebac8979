// Runs a change's new tests on the old code, where they ought to fail.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Verification } from '@keelson/contracts/verify';
import type { Finding, Workspace } from '@keelson/plugin-kit';
import { quoted } from '../discover/manifests.ts';
import { messages } from '../messages.ts';
import { total } from '../results/tally.ts';
import type { Trial } from '../running/trial.ts';
import type { Bench } from './bench.ts';
import { wasAlreadySo } from './blame.ts';
import type { Brief } from './brief.ts';
import { isSource, isTest } from './file-roles.ts';
import { codeChanged, type NewTest, newTestsIn, oldCodeWithNewTests } from './new-tests.ts';
import type { Suite } from './suite.ts';

export interface RedGreen {
  fixEvidence: NonNullable<Verification['fixEvidence']>;
  finding?: Finding;
}

const BUILD_FOLDERS = ['dist', 'lib', 'build', 'out'];

/** Undefined when the change has nothing to show in this way. */
export async function redGreen(brief: Brief, { trials, tree }: Suite, bench: Bench): Promise<RedGreen | undefined> {
  const { workspace } = bench;
  const { base, changes, purpose } = brief;
  if (purpose === 'keeps') return undefined;
  const sources = changes.filter((change) => isSource(change.path) && codeChanged(change, workspace));
  // Where all the code is new, a test fails on the old code merely for want of it.
  if (!sources.some(({ status }) => status !== 'added')) return undefined;
  const newTests = newTestsIn(changes, workspace);
  const [first] = newTests.toSorted((a, b) => Number(b.whole) - Number(a.whole));
  const tests = newTests.map(({ path }) => path);
  const green = trials.filter(
    ({ evidence, runsTests }) =>
      evidence.passed && (runsTests || tests.some((path) => evidence.command.includes(path))),
  );
  if (!first || green.length === 0) return undefined;

  const old = oldCodeWithNewTests(changes, workspace, base, tree);
  const passedThere: string[] = [];
  let certain = true;
  for (const now of green) {
    const command = narrowed(now, tests) ?? now.evidence.command;
    const then = await bench.onOldCode(command, old);
    if (then.evidence.outcome === 'failed') {
      if (await failsThroughNewTests(then, newTests, () => bench.inCopy(now.evidence.command, base))) {
        return { fixEvidence: { result: 'failed_on_old_code', tests, command, tree: old } };
      }
      // An older test shows the fix, so the new one is only idle.
      certain = false;
    } else if (!then.evidence.passed || (command === now.evidence.command && !ranTheSame(now, then))) {
      return { fixEvidence: { result: 'not_comparable', tests, command, tree: old } };
    }
    passedThere.push(command);
  }

  const [command = ''] = passedThere;
  const blocks = purpose === 'fix' && first.whole && certain && !hasBuildOutput(sources, workspace);
  return {
    fixEvidence: { result: 'passed_on_old_code', tests, command, tree: old },
    finding: {
      code: 'test_passes_on_old_code',
      severity: blocks ? 'high' : 'medium',
      message: messages.passesOnOldCode({ command }),
      file: first.path,
      line: first.line,
    },
  };
}

/** The same check for the new test files alone, where its runner is known to take them. */
function narrowed({ evidence: { command }, programs }: Trial, tests: string[]): string | undefined {
  const files = tests.map((path) => (isTest(path) ? quoted(path) : undefined));
  if (files.includes(undefined) || files.length > 20) return undefined;
  const all = (pattern: RegExp): boolean => tests.every((path) => pattern.test(posix.basename(path)));
  if (/^(?:\S+ (?:-m|run) )?pytest$/.test(command) && all(/^test_.*\.py$|_test\.py$/)) {
    return `${command} ${files.join(' ')}`;
  }
  const isOneRunner = programs.length === 2 && /^(?:jest|vitest(?: run| --run)?)$/.test(programs[1] ?? '');
  if (!isOneRunner || !/^(?:npm|pnpm|yarn) test$/.test(command) || !all(/\.(?:test|spec)\.[cm]?[jt]sx?$/))
    return undefined;
  return `${command}${command.startsWith('npm') ? ' --' : ''} ${files.join(' ')}`;
}

/** The old script or config may not reach the new tests, and its pass then says nothing of them. */
function ranTheSame(now: Trial, then: Trial): boolean {
  const [is, was] = [now.evidence.counts, then.evidence.counts];
  return is && was ? total(is) === total(was) : now.programs.join('\n') === then.programs.join('\n');
}

async function failsThroughNewTests(then: Trial, tests: NewTest[], onBase: () => Promise<Trial>): Promise<boolean> {
  const added = tests.map((test) => test.added).join('\n');
  const ownNames = (then.evidence.failures ?? []).map((name) => name.split(/ [>›] |::/).at(-1) ?? name);
  const isDeclared = (name: string): boolean =>
    [`'${name}'`, `"${name}"`, ` ${name}(`].some((form) => added.includes(form));
  return ownNames.some(isDeclared) || !wasAlreadySo(then, await onBase());
}

/** A copy has the project's ignored build output, which comes from the new code. Tests may be running that. */
function hasBuildOutput(sources: { path: string }[], workspace: Workspace): boolean {
  const above = (path: string): string[] => (path === '.' ? [] : [posix.dirname(path), ...above(posix.dirname(path))]);
  const folders = [...new Set(sources.flatMap(({ path }) => above(path)))]
    .flatMap((folder) => BUILD_FOLDERS.map((name) => posix.join(folder, name)))
    .filter((folder) => existsSync(join(workspace.root, folder)));
  return folders.length > 0 && workspace.ignored(folders).length > 0;
}
