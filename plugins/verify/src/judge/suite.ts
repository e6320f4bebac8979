// Runs a list of checks, and makes sure that the tree stood still meanwhile.
import { type Change, textOf, type Workspace } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { prune } from '../running/store.ts';
import type { Trial } from '../running/trial.ts';
import type { Bench } from './bench.ts';
import { tryCheck } from './blame.ts';
import type { Check } from './checks.ts';
import { isProgramText } from './file-roles.ts';

export interface Suite {
  trials: Trial[];
  tree: string;
  /** With what the checks left behind. */
  treeAfter: string;
}

export async function runSuite(checks: Check[], bench: Bench, base: string, start: string): Promise<Suite> {
  const { workspace } = bench;
  let suite = await runOnce(checks, bench, base, start);
  // A formatter or a generator among the checks settles after one run, and the new tree is then judged.
  if (suite.edited.length > 0 && suite.trials.every(({ evidence }) => !evidence.blamed)) {
    suite = await runOnce(checks, bench, base, suite.treeAfter);
  }
  const { trials, tree, treeAfter, edited } = suite;
  if (edited.length === 0) {
    for (const trial of trials) for (const key of new Set([tree, treeAfter])) bench.keep(trial, key);
    prune(workspace);
    return suite;
  }
  const reason = textOf(messages.treeChanged({ files: edited.slice(0, 3).join(', ') }));
  const stale = trials.map((trial): Trial => {
    const { evidence } = trial;
    return evidence.passed
      ? { ...trial, evidence: { ...evidence, passed: false, outcome: 'tree_changed', reason } }
      : trial;
  });
  return { trials: stale, tree, treeAfter };
}

async function runOnce(
  checks: Check[],
  bench: Bench,
  base: string,
  tree: string,
): Promise<Suite & { edited: string[] }> {
  const trials: Trial[] = [];
  for (const check of checks) {
    // Discovered checks come last, the likeliest to fail first: the rest of a monorepo can wait for the repair.
    if (check.from === 'discovery' && trials.some(({ evidence }) => evidence.blamed)) break;
    const trial = await tryCheck(check, bench, { base, now: tree });
    if (!check.early || !trial.evidence.preexisting) trials.push(trial);
  }
  const ran = trials.some(({ evidence }) => !evidence.reused);
  const treeAfter = ran ? bench.workspace.snapshot() : tree;
  return { trials, tree, treeAfter, edited: editedBetween(bench.workspace, base, tree, treeAfter) };
}

/** The files that differ, other than by-products such as reports, logs and caches. */
function editedBetween(workspace: Workspace, base: string, before: string, after: string): string[] {
  const changes = workspace.changes(before, after);
  if (changes.length === 0) return [];
  const isNew = new Set(workspace.changes(base, after).flatMap(({ path, status }) => (status === 'added' ? path : [])));
  const isByProduct = ({ path, status }: Change): boolean =>
    fileKind(path) === 'generated' ||
    /(?:^|\/)target\/(?:debug|tmp|classes|test-classes|surefire-reports|maven-status)\//.test(path) ||
    (status !== 'renamed' && isNew.has(path) && !isProgramText(path));
  return changes.filter((change) => !isByProduct(change)).map(({ path }) => path);
}
