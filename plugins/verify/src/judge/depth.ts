// What is asked once the checks hold nothing against a change: did its tests run, honestly, and do they show it?
import type { Proof } from '@keelson/contracts/proof';
import type { Finding } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import type { Trial } from '../running/trial.ts';
import { runnersIn } from '../tests/runners.ts';
import { bentTests, silencedTests } from './as-they-were.ts';
import type { Case } from './case.ts';
import { claimOf, type Suites } from './claim.ts';
import { runNewTests } from './new-tests.ts';
import type { Suite } from './suite.ts';
import { hasEnded } from './verdict.ts';

export interface Depth {
  /** Of new tests that the project's checks leave out. */
  trials: Trial[];
  findings: Finding[];
  proof?: Proof;
}

/** It holds for as long as the same code is changed in the same way, whatever happens to the documentation. */
function keyOf({ brief, prover }: Case): string[] {
  const code = brief.changes
    .filter(({ path }) => fileKind(path) !== 'docs')
    .map(({ path, after }) => `${path} ${after}`);
  return [
    'depth',
    brief.base,
    `${brief.kind === 'refactor'} ${brief.asks} ${brief.needsCode} ${!prover}`,
    ...code,
    ...brief.ordered,
    ...brief.planned,
  ];
}

export const recallDepth = (matter: Case): Depth | undefined =>
  matter.bench.fresh ? undefined : matter.bench.store.recall(keyOf(matter));

export async function lookDeeper(matter: Case, { trials, early, tree }: Suite): Promise<Depth> {
  const { bench, prover } = matter;
  const ofTests = testsAmong(trials);
  if (ofTests.length === 0 && trials.some(({ runsTests }) => runsTests)) return { trials: [], findings: [] };
  const time = (some: Trial[]): number => some.reduce((ms, { evidence }) => ms + evidence.durationMs, 0);
  const whole = ofTests.map(({ evidence }) => evidence.command);
  const own = ofTests.flatMap(({ evidence }) => runnersIn(evidence.command, bench.workspace.root));
  const added = await runNewTests(matter, [...early, ...trials], own, tree);
  if (added.trials.some(({ evidence }) => evidence.blamed)) return added;

  const all = [...ofTests, ...added.trials];
  const suites: Suites = {
    runners: [...added.runners, ...own],
    whole,
    checksMs: time(trials),
    testsMs: all.length > 0 ? time(all) : undefined,
  };
  const bent = (await bentTests(matter, suites, tree)) ?? (await silencedTests(matter, ofTests));
  const findings = [...added.findings, ...(bent ? [bent] : [])];
  if (bent?.severity === 'high') return { trials: added.trials, findings };

  const earlier = recallDepth(matter)?.proof;
  const proof =
    earlier && earlier.result !== 'out_of_time' ? earlier : await prover?.prove(claimOf(matter, tree, suites));
  const depth = { trials: added.trials, findings, proof };
  bench.store.remember(keyOf(matter), depth);
  return depth;
}

/** Where no known runner is among the checks, any that runs the project's code may notice a knock-out. */
function testsAmong(trials: Trial[]): Trial[] {
  const ended = trials.filter(({ evidence }) => hasEnded(evidence));
  const known = ended.filter(({ runsTests, evidence }) => runsTests || evidence.kind === 'test');
  return known.length > 0 ? known : ended.filter(({ evidence: { kind, grade } }) => !kind && grade !== 'structural');
}
