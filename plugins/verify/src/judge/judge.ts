import { AddedChecks, type Evidence, type Verification } from '@keelson/contracts/verify';
import { type Finding, textOf, type Workspace } from '@keelson/plugin-kit';
import { isSerious, waiverFor } from '@keelson/protocol';
import { fileKind } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { classify } from '../results/warnings.ts';
import { recall } from '../running/store.ts';
import { flawOf } from '../script/flaws.ts';
import { stepsOf } from '../script/steps.ts';
import { headTree } from '../trees.ts';
import { Bench, type BenchContext } from './bench.ts';
import type { Brief } from './brief.ts';
import { type Check, checksFor } from './checks.ts';
import { isGoalDone, judgeCriteria } from './criteria.ts';
import { sourcesExercised } from './exercised.ts';
import { type RedGreen, redGreen } from './red-green.ts';
import { smokeTest } from './smoke.ts';
import { runSuite, type Suite } from './suite.ts';
import { findingsOf, gradeOf, verdictOf } from './verdict.ts';

export interface Judgement {
  verification: Verification;
  evidence: Evidence[];
  findings: Finding[];
}

export async function judge(given: Brief, context: BenchContext): Promise<Judgement> {
  const { workspace, options } = context;
  const brief = withoutEmptyPromises(given, workspace.root);
  const { base, changes, waivers } = brief;
  const paths = changes.flatMap(({ path, from }) => (from ? [path, from] : path));
  const wordingOnly = !brief.always && paths.every((path) => fileKind(path) === 'docs');
  const added = await addedChecks(brief, paths, context);
  const checks = checksFor(context, { ...brief, added: [...added.keys()] }, wordingOnly ? undefined : paths);
  const { trials, tree, treeAfter, incomplete, onOldCode } = await observe(checks, brief, context);
  const smoke = wordingOnly && paths.length > 0 ? [smokeTest(workspace, base, tree, paths)] : [];
  const evidence = [
    ...smoke,
    ...trials.map(({ evidence }) => ({ ...evidence, addedFor: added.get(evidence.command) })),
  ];
  const { fixEvidence, finding } = onOldCode ?? {};

  let { verdict, reason } = verdictOf(evidence, waivers);
  if (incomplete) [verdict, reason] = ['unverified', textOf(messages.notRunHere())];
  else if (finding && isSerious(finding) && !waiverFor(waivers, finding.code, finding.file)) {
    [verdict, reason] = ['failed', textOf(messages.noRed())];
  } else if (wordingOnly && paths.length === 0 && evidence.every(({ passed }) => passed)) {
    [verdict, reason] = ['answered', textOf(messages.nothingChanged())];
  } else if (verdict === 'verified' && checks.length === 0) reason = textOf(messages.docsOnly());

  const criteria = judgeCriteria(brief.criteria, evidence, waivers);
  const wholeSuite = checks.some(({ from }) => from === 'config' || from === 'discovery');
  const verification: Verification = {
    ...{ verdict, reason, criteria, tree, fixEvidence },
    ...(treeAfter !== tree && { treeAfter }),
    grade: gradeOf(evidence, () => wholeSuite && headTree(workspace) === tree),
    userGoalDone: isGoalDone({ verdict, criteria }),
    warnings: [...new Set(trials.flatMap(({ warnings }) => warnings))].map((text) => classify(text, options.warnings)),
    sources: await sourcesExercised(changes, evidence, context),
  };
  return { verification, evidence, findings: [...findingsOf(evidence), ...(finding ? [finding] : [])] };
}

/** Each command that a plugin adds, with its reason. */
async function addedChecks(brief: Brief, files: string[], context: BenchContext): Promise<Map<string, string>> {
  const { task = '', host, base } = brief;
  const providers = (files.length > 0 && (await context.services(AddedChecks))) || [];
  const added = await Promise.all(providers.map((provider) => provider.checksFor({ task, files, host, base })));
  return new Map(added.flat().map(({ command, why }) => [command, textOf(why)]));
}

/** An agent's check that cannot fail binds nothing: its criterion is one without a check. */
function withoutEmptyPromises(brief: Brief, root: string): Brief {
  if (brief.planByPerson) return brief;
  const planned = brief.planned.filter((command) => flawOf(stepsOf(command, root))?.outcome !== 'cannot_fail');
  const criteria = brief.criteria.map(({ text, check }) =>
    check && planned.includes(check) ? { text, check } : { text },
  );
  return { ...brief, planned, criteria };
}

interface Observed extends Suite {
  /** Some check has no evidence, and could not be run from here. */
  incomplete?: boolean;
  onOldCode?: RedGreen;
}

async function observe(checks: Check[], brief: Brief, context: BenchContext): Promise<Observed> {
  const tree = context.workspace.snapshot();
  if (context.surface !== 'cli') return recalled(checks, context.workspace, tree);
  const bench = new Bench(context, brief.fresh);
  try {
    const suite = await runSuite(checks, bench, brief.base, tree);
    const isGreen = suite.trials.every(({ evidence }) => !evidence.blamed);
    return {
      ...suite,
      onOldCode: isGreen && context.options.redGreen ? await redGreen(brief, suite, bench) : undefined,
    };
  } finally {
    bench.dispose();
  }
}

/** Outside a shell no project code runs, so only evidence for this very tree can count. */
function recalled(checks: Check[], workspace: Workspace, tree: string): Observed {
  const needed = checks.filter(({ early }) => !early);
  const trials = needed.flatMap(({ command }) => recall(workspace, command, tree) ?? []);
  return { trials, tree, treeAfter: tree, incomplete: trials.length < needed.length };
}
