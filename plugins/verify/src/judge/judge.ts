import { type Evidence, type Finding, textOf, type Verification, type Workspace } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { classify } from '../results/warnings.ts';
import { recall } from '../running/store.ts';
import { Bench, type BenchContext } from './bench.ts';
import type { Brief } from './brief.ts';
import { type Check, checksFor } from './checks.ts';
import { isGoalDone, judgeCriteria } from './criteria.ts';
import { smokeTest } from './smoke.ts';
import { runSuite, type Suite } from './suite.ts';
import { findingsOf, gradeOf, verdictOf } from './verdict.ts';

export interface Judgement {
  verification: Verification;
  evidence: Evidence[];
  findings: Finding[];
}

export async function judge(brief: Brief, context: BenchContext): Promise<Judgement> {
  const { workspace, options, surface } = context;
  const { base, changes, waivers } = brief;
  const paths = changes.flatMap(({ path, from }) => (from ? [path, from] : path));
  const wordingOnly = !brief.always && paths.every((path) => fileKind(path) === 'docs');
  const checks = checksFor(context, brief, wordingOnly ? undefined : paths);
  const start = workspace.snapshot();

  const bench = new Bench(context, brief.fresh);
  try {
    const suite = surface === 'cli' ? await runSuite(checks, bench, base, start) : recalled(checks, workspace, start);
    const { trials = [], tree = start, treeAfter = start } = suite ?? {};
    const smoke = wordingOnly && paths.length > 0 ? [smokeTest(workspace, base, tree)] : [];
    const evidence = [...smoke, ...trials.map((trial) => trial.evidence)];

    let { verdict, reason } = verdictOf(evidence, waivers);
    if (!suite) [verdict, reason] = ['unverified', textOf(messages.notRunHere())];
    else if (verdict === 'verified' && wordingOnly && paths.length === 0) verdict = 'answered';
    else if (verdict === 'verified' && checks.length === 0) reason = textOf(messages.docsOnly());

    const criteria = judgeCriteria(brief.criteria, evidence, waivers);
    const wholeSuite = checks.some(({ from }) => from === 'config' || from === 'discovery');
    const verification: Verification = {
      ...{ verdict, reason, criteria, tree },
      ...(treeAfter !== tree && { treeAfter }),
      grade: gradeOf(evidence, () => wholeSuite && isCommitted(workspace, tree)),
      userGoalDone: isGoalDone({ verdict, criteria }),
      warnings: [...new Set(trials.flatMap(({ warnings }) => warnings))].map((text) =>
        classify(text, options.warnings),
      ),
    };
    return { verification, evidence, findings: findingsOf(evidence) };
  } finally {
    bench.dispose();
  }
}

/** Outside a shell no project code runs, so only evidence for this very tree can count. */
function recalled(checks: Check[], workspace: Workspace, tree: string): Suite | undefined {
  const needed = checks.filter(({ early }) => !early);
  const trials = needed.flatMap(({ command }) => recall(workspace, command, tree) ?? []);
  return trials.length === needed.length ? { trials, tree, treeAfter: tree } : undefined;
}

function isCommitted(workspace: Workspace, tree: string): boolean {
  const head = workspace.git(['rev-parse', '--verify', '--quiet', 'HEAD^{tree}'], { accept: [0, 1] });
  return head.toString().trim() === tree;
}
