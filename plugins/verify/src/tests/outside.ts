// Runs a test file that is no part of the project, in a copy.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { OutsideRun, OutsideTestsApi } from '@keelson/contracts/verify';
import type { Context } from '@keelson/plugin-kit';
import { writeAtomically } from '@keelson/workspace';
import { Bench } from '../judge/bench.ts';
import { buildFor } from '../judge/case.ts';
import { checksFor } from '../judge/checks.ts';
import type { Options } from '../options.ts';
import type { Trial } from '../running/trial.ts';
import { ownName, testsIn } from './declared.ts';
import { commandsFor, runnersIn } from './runners.ts';

export const outsideTests = (own: Context<Options>): OutsideTestsApi => ({
  async run({ path, code }, { workspace, tree, checks: ordered, signal }) {
    const context = { ...own, workspace, signal };
    const checks = checksFor(context, { ordered, planned: [] }, [path]).filter(({ cannotRun }) => !cannotRun);
    const suites = checks.filter(({ kind = 'test', early }) => kind === 'test' && !early).map(({ command }) => command);
    const bench = new Bench(context);
    try {
      const { root } = bench.copyAt(tree);
      rmSync(join(root, path), { force: true });
      writeAtomically(join(root, path), `${code}\n`);
      const build = buildFor(checks, workspace);
      if (build) await bench.inCopy(build, tree);
      const narrow = commandsFor(
        suites.flatMap((command) => runnersIn(command, root)),
        { files: [path] },
      );
      const trials: Trial[] = [];
      for (const command of narrow ?? suites) trials.push(await bench.inCopy(command, tree));
      return endingOf(
        trials,
        testsIn(path, code).flatMap(({ name }) => name ?? []),
      );
    } finally {
      bench.dispose();
    }
  },
});

function endingOf(trials: Trial[], names: string[]): OutsideRun {
  const failed = trials.find(({ evidence }) => evidence.failures?.some((failure) => names.includes(ownName(failure))));
  if (failed) return { ending: 'failed', output: failed.evidence.excerpt ?? '' };
  const { outcome, excerpt = '' } = trials.find(({ evidence }) => !evidence.passed)?.evidence ?? {};
  if (!outcome && trials.length > 0 && names.length > 0) return { ending: 'passed', output: '' };
  return { ending: outcome === 'timed_out' ? 'timed_out' : 'not_run', output: excerpt };
}
