// Hands a change to the prover, with a lab in which it can run any of the project's tests.
import type { Claim, Lab, TestRun } from '@keelson/contracts/proof';
import { outputOf, type Trial } from '../running/trial.ts';
import { commandsFor, type Runner } from '../tests/runners.ts';
import type { Case } from './case.ts';

export interface Suites {
  runners: Runner[];
  /** The checks that run tests, for when no runner can choose among them. */
  whole: string[];
  checksMs: number;
  testsMs?: number;
}

export function claimOf(matter: Case, tree: string, suites: Suites): Claim {
  const { brief, bench, tests } = matter;
  const { base, changes, kind } = brief;
  return {
    ...{ workspace: bench.workspace, base, tree, changes, tests, checksMs: suites.checksMs, testsMs: suites.testsMs },
    isRefactor: kind === 'refactor' && (brief.asks ?? kind) === kind,
    needsCode: brief.needsCode,
    get usesBuild() {
      return matter.build() !== undefined;
    },
    openLab: () => labOf(matter, tree, suites),
  };
}

function labOf({ bench, build }: Case, tree: string, { runners, whole }: Suites): Lab {
  const copy = bench.copyAt(tree);
  return {
    root: copy.root,
    async run(selection, how) {
      const started = performance.now();
      const narrow = commandsFor(runners, selection);
      const trials: Trial[] = [];
      const run = (command: string): Promise<Trial> =>
        bench.inCopy(command, tree, Math.max(started + how.timeoutMs - performance.now(), 1) / 1000);
      const made = how.build ? build() : undefined;
      // A compiler that objects to the types of knocked-out code mostly writes its output all the same.
      if (made) await run(made);
      for (const command of narrow ?? whole) trials.push(await run(command));
      const failed = trials.filter(({ evidence }) => evidence.outcome === 'failed');
      return {
        ending: endingOf(trials),
        failures: failed.flatMap(({ symptoms, evidence }) => (evidence.failures ? symptoms : [])),
        output: failed.map((trial) => outputOf(trial, copy)).join('\n'),
        durationMs: performance.now() - started,
        whole: narrow === undefined,
      };
    },
  };
}

function endingOf(trials: Trial[]): TestRun['ending'] {
  const has = (wanted: string): boolean => trials.some(({ evidence }) => evidence.outcome === wanted);
  if (trials.some(({ evidence, unreported }) => evidence.outcome === 'failed' && !unreported)) return 'failed';
  if (has('timed_out')) return 'timed_out';
  return has('passed') && !has('failed') ? 'passed' : 'nothing_ran';
}
