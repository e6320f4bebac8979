import { isProven, type Proof } from '@keelson/contracts/proof';
import { AddedChecks, type Evidence, type Verification } from '@keelson/contracts/verify';
import { type Finding, textOf } from '@keelson/plugin-kit';
import { fileKind, isSource, pathsOf } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { classify } from '../results/warnings.ts';
import type { Trial } from '../running/trial.ts';
import { flawOf } from '../script/flaws.ts';
import { stepsOf } from '../script/steps.ts';
import { headTree } from '../trees.ts';
import { Bench, type BenchContext } from './bench.ts';
import type { Brief } from './brief.ts';
import { type Case, caseOf } from './case.ts';
import { type Check, checksFor } from './checks.ts';
import { isGoalDone, judgeCriteria } from './criteria.ts';
import { type Depth, lookDeeper, recallDepth } from './depth.ts';
import { mayRead } from './docs.ts';
import { smokeTest } from './smoke.ts';
import { runSuite, type Suite } from './suite.ts';
import { findingsOf, gradeOf, verdictOf, withDepth } from './verdict.ts';

export interface Judgement {
  verification: Verification;
  evidence: Evidence[];
  findings: Finding[];
}

export async function judge(given: Brief, context: BenchContext): Promise<Judgement> {
  const { workspace, options, surface } = context;
  const brief = withoutEmptyPromises(given, workspace.root);
  const { base, changes, waivers } = brief;
  const paths = pathsOf(changes);
  const wordingOnly = !brief.always && paths.every((path) => fileKind(path) === 'docs');
  const added = await addedChecks(brief, paths, context);
  // A turn that only edits documentation needs no `finish`, so a hook asks for none of the project's checks.
  const wanted = wordingOnly && (surface !== 'cli' || paths.length === 0) ? undefined : paths;
  const isNeeded = ({ from, command }: Check): boolean =>
    !wordingOnly || (from !== 'config' && from !== 'discovery') || mayRead(command, paths, workspace);
  const named = checksFor(context, { ...brief, added: [...added.keys()] }, wanted).filter(isNeeded);
  const checks = named.filter(({ cannotRun }) => !cannotRun);
  const { trials: all, tree, treeAfter, incomplete, depth, matter } = await observe(checks, brief, context);

  // A tool that is not installed here says nothing of the change, as long as something else does.
  const isAbsent = ({ evidence: { outcome, blamed }, runsTests }: Trial): boolean =>
    outcome === 'missing_program' &&
    !blamed &&
    !runsTests &&
    all.some(({ evidence }) => evidence.outcome !== 'missing_program');
  const trials = [...all.filter((trial) => !isAbsent(trial)), ...(depth?.trials ?? [])];
  const notRun = [
    ...named.flatMap(({ command, cannotRun }) => (cannotRun ? { command, why: cannotRun } : [])),
    ...all.filter(isAbsent).map(({ evidence: { command, reason = '' } }) => ({ command, why: reason })),
  ];
  const smoke = wordingOnly && paths.length > 0 ? [smokeTest(workspace, base, tree, paths)] : [];
  const evidence = [
    ...smoke,
    ...trials.map(({ evidence }) => ({ ...evidence, addedFor: added.get(evidence.command) })),
  ];

  let { verdict, reason } = withDepth(verdictOf(evidence, waivers, notRun), depth, brief, workspace);
  if (incomplete) [verdict, reason] = ['unverified', textOf(messages.notRunHere())];
  else if (wordingOnly && paths.length === 0 && evidence.every(({ passed }) => passed)) {
    [verdict, reason] = ['answered', textOf(messages.nothingChanged())];
  } else if (verdict === 'verified' && checks.length === 0) reason = textOf(messages.docsOnly());

  const criteria = judgeCriteria(brief.criteria, evidence, waivers);
  const wholeSuite = notRun.length === 0 && checks.some(({ from }) => from === 'config' || from === 'discovery');
  const proof = depth?.proof;
  const verification: Verification = {
    ...{ verdict, reason, criteria, tree, proof, fixEvidence: proof && fixEvidenceOf(proof, matter) },
    ...(treeAfter !== tree && { treeAfter }),
    ...(notRun.length > 0 && { notRun }),
    grade: gradeOf(evidence, () => wholeSuite && headTree(workspace) === tree),
    userGoalDone: isGoalDone({ verdict, criteria }),
    warnings: [...new Set(trials.flatMap(({ warnings }) => warnings))].map((text) => classify(text, options.warnings)),
    // With proof switched off, there is nothing to count.
    sources: changes.flatMap(({ path, after }) =>
      proof && after && isSource(path) ? { path, exercised: wasRun(path, proof) } : [],
    ),
  };
  return { verification, evidence, findings: [...findingsOf(trials), ...(depth?.findings ?? [])] };
}

function wasRun(path: string, proof: Proof): boolean {
  const own = proof.lines.filter((line) => line.path === path);
  return own.length > 0 ? own.some(({ mark }) => mark !== 'never') : isProven(proof);
}

function fixEvidenceOf({ result }: Proof, matter: Case): Verification['fixEvidence'] {
  const tests = [...new Set(matter.tests.flatMap(({ path, change }) => (change === 'none' ? [] : path)))];
  if (tests.length === 0 || result === 'ran' || result === 'needless' || result === 'inert') return undefined;
  if (result === 'shown') return { result: 'failed_on_old_code', tests };
  return { result: result === 'unnoticed' ? 'passed_on_old_code' : 'not_comparable', tests };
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
  matter: Case;
  depth?: Depth;
  /** Some check has no evidence, and could not be run from here. */
  incomplete?: boolean;
}

async function observe(checks: Check[], brief: Brief, context: BenchContext): Promise<Observed> {
  const tree = context.workspace.snapshot();
  const bench = new Bench(context, brief.fresh);
  try {
    const matter = await caseOf(brief, checks, bench);
    if (context.surface !== 'cli') return recalled(checks, matter, tree);
    const suite = await runSuite(checks, matter, tree);
    const isSound = suite.trials.every(({ evidence }) => !evidence.blamed);
    return { ...suite, matter, depth: isSound && hasCode(brief) ? await lookDeeper(matter, suite) : undefined };
  } finally {
    bench.dispose();
  }
}

const hasCode = ({ changes }: Brief): boolean => changes.some(({ path }) => fileKind(path) !== 'docs');

/** Outside a shell no project code runs, so only passes on these very files can count. */
function recalled(checks: Check[], matter: Case, tree: string): Observed {
  const needed = checks.filter(({ early }) => !early);
  const trials = needed
    .flatMap(({ command }) => matter.bench.earlier(command, tree) ?? [])
    .filter(({ evidence }) => evidence.passed);
  const isDue = needed.length > 0 && hasCode(matter.brief);
  const depth = isDue ? recallDepth(matter) : undefined;
  return {
    trials,
    early: [],
    tree,
    treeAfter: tree,
    matter,
    depth,
    incomplete: trials.length < needed.length || (isDue && !depth),
  };
}
