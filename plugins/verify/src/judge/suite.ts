// Runs a list of checks, and makes sure that the tree stood still meanwhile.
import { type Change, textOf, type Workspace } from '@keelson/plugin-kit';
import { familyOf, fileKind } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { amended, type Trial } from '../running/trial.ts';
import { nearTests } from '../tests/near.ts';
import { commandsFor, runnersIn } from '../tests/runners.ts';
import { tryCheck } from './blame.ts';
import type { Case } from './case.ts';
import type { Check } from './checks.ts';

export interface Suite {
  trials: Trial[];
  /** Of the nearest tests, which held nothing against the change. The checks then ran them again. */
  early: Trial[];
  tree: string;
  /** With what the checks left behind. */
  treeAfter: string;
}

export async function runSuite(checks: Check[], matter: Case, start: string): Promise<Suite> {
  const { bench } = matter;
  let suite = await runOnce(checks, matter, start);
  // A formatter or a generator among the checks settles after one run, and the new tree is then judged.
  if (suite.edited.length > 0 && suite.trials.every(({ evidence }) => !evidence.blamed)) {
    suite = await runOnce(checks, matter, suite.treeAfter);
  }
  const { trials, early, tree, treeAfter, edited } = suite;
  if (edited.length === 0) {
    // Kept again, since a later check may have written ignored files, such as a build.
    for (const { raw } of [...early, ...trials])
      for (const key of new Set([tree, treeAfter])) if (raw) bench.keep(raw, key);
    bench.store.prune();
    return suite;
  }
  const reason = textOf(messages.treeChanged({ files: edited.slice(0, 3).join(', ') }));
  const stale = trials.map((trial) =>
    trial.evidence.passed ? amended(trial, { passed: false, outcome: 'tree_changed', reason }) : trial,
  );
  return { trials: stale, early, tree, treeAfter };
}

async function runOnce(checks: Check[], matter: Case, tree: string): Promise<Suite & { edited: string[] }> {
  const { bench, brief } = matter;
  const [trials, early]: [Trial[], Trial[]] = [[], []];
  const near = nearChecks(checks, matter, tree);
  // The nearest tests go before everything slow, unless they need its build.
  const isAfterNear = ({ kind, from }: Check): boolean =>
    from !== 'plugin' &&
    kind !== 'format' &&
    kind !== 'lint' &&
    (kind === 'test' || kind === undefined || !matter.build());
  const at = near.length === 0 ? 0 : Math.max(checks.findIndex(isAfterNear), 0);
  for (const check of checks.toSpliced(at, 0, ...near)) {
    // After a failure only what is quick still runs, so that one repair can mend it all.
    const failed = trials.filter(({ evidence }) => evidence.blamed).map(({ evidence }) => evidence.command);
    const canWait =
      near.includes(check) || (check.from === 'discovery' && check.kind !== 'format' && check.kind !== 'lint');
    if (canWait ? failed.length > 0 : check.from === 'config' && near.some(({ command }) => failed.includes(command)))
      break;
    const trial = await tryCheck(check, matter, tree);
    const { blamed, preexisting, outcome, failures } = trial.evidence;
    // Only a failing test is an answer. Whatever else goes wrong may come from running them alone.
    if (near.includes(check)) (blamed && outcome === 'failed' && failures ? trials : early).push(trial);
    else if (!check.early || !preexisting) trials.push(trial);
  }
  const ran = [...early, ...trials].some(({ evidence }) => !evidence.reused);
  const treeAfter = ran ? bench.workspace.snapshot() : tree;
  const edited = editedBetween(bench.workspace, brief.base, tree, treeAfter);
  if (edited.length > 0) for (const { evidence } of [...early, ...trials]) bench.store.forget([tree, evidence.command]);
  return { trials, early, tree, treeAfter, edited };
}

function nearChecks(checks: Check[], { bench, brief }: Case, tree: string): Check[] {
  const { workspace } = bench;
  return checks.flatMap((check) => {
    const isProjects = check.from === 'discovery' || check.from === 'config';
    const runners = isProjects && !check.early ? runnersIn(check.command, workspace.root) : [];
    if (runners.length === 0 || bench.earlier(check.command, tree)) return [];
    // Go runs a whole package for any of its files, and Cargo the whole crate.
    const files = nearTests(brief.changes, workspace, bench.lastDurationOf(check.command)).filter(
      (path) => familyOf(path) !== 'rs',
    );
    const isOnePackage =
      files.some((path) => path.endsWith('.go')) &&
      new Set(
        workspace
          .files()
          .filter((path) => path.endsWith('_test.go'))
          .map((path) => path.replace(/[^/]*$/, '')),
      ).size < 4;
    return isOnePackage ? [] : (commandsFor(runners, { files }, 2) ?? []).map((command) => ({ ...check, command }));
  });
}

/** The files that differ, other than by-products such as reports, logs and caches. */
function editedBetween(workspace: Workspace, base: string, before: string, after: string): string[] {
  const changes = workspace.changes(before, after);
  if (changes.length === 0) return [];
  const isNew = new Set(workspace.changes(base, after).flatMap(({ path, status }) => (status === 'added' ? path : [])));
  const isByProduct = ({ path, status }: Change): boolean =>
    fileKind(path) === 'generated' ||
    /(?:^|\/)target\/(?:debug|tmp|classes|test-classes|surefire-reports|maven-status)\//.test(path) ||
    (status !== 'renamed' && isNew.has(path) && !familyOf(path));
  return changes.filter((change) => !isByProduct(change)).map(({ path }) => path);
}
