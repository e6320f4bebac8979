// Gathers from a run's record what public-ready is decided on.
import { posix } from 'node:path';
import { EvolutionWritebackPacket } from '@keelson/contracts/evolution';
import { IntentPacket } from '@keelson/contracts/intake';
import { ReviewPacket } from '@keelson/contracts/review';
import { PlanPacket } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import type { RunView, Workspace } from '@keelson/plugin-kit';
import { HookFailurePacket, isSerious, isStage, waiverFor } from '@keelson/protocol';
import { judgeCriteria } from '../judge/criteria.ts';
import type { Facts, Share } from './scores.ts';

const share = <Item>(items: readonly Item[], holds: (item: Item) => unknown): Share => ({
  have: items.filter(holds).length,
  of: items.length,
});

/** `now` is the tree that the claim is made about. */
export function factsOf(run: RunView, workspace: Workspace, now: string | undefined): Facts {
  const { state } = run;
  const [intent, plan, review] = [run.packet(IntentPacket), run.packet(PlanPacket), run.packet(ReviewPacket)];
  const verification = run.packet(VerificationPacket);
  const evidence = run.packet(VerificationEvidence) ?? [];
  const criteria = judgeCriteria(verification?.criteria ?? [], evidence, state.waivers);
  const changed = changedPaths(run, workspace);
  const binary = review?.filesUnread?.filter(({ why }) => why === 'binary').map(({ path }) => path) ?? [];
  const reviewed = new Set(review?.filesReviewed);
  const findings = state.findings.map(({ finding }) => finding).filter(({ severity }) => severity !== 'low');
  const open = findings.filter(
    ({ code, file, accepted }) => accepted === undefined && !waiverFor(state.waivers, code, file),
  );
  const warnings = verification?.warnings ?? [];

  return {
    outcomeStated: share([intent?.realIntent ?? plan?.outcome], (outcome) => outcome?.trim()),
    criteriaBound: criteria.length > 0 ? share(criteria, ({ status }) => status !== 'unbound') : { have: 0, of: 1 },
    nonGoalsKept: share(intent?.nonGoals ?? plan?.nonGoals ?? [], (goal) => !changed.some((path) => names(goal, path))),
    choicesAnswered: choicesAnswered(run),
    criteriaMet: criteria.length > 0 ? share(criteria, ({ status }) => status === 'met') : { have: 0, of: 1 },
    filesReviewed: share(
      changed.filter((path) => !binary.includes(path)),
      (path) => reviewed.has(path),
    ),
    filesExercised: verification?.sources
      ? share(verification.sources, ({ exercised }) => exercised)
      : { have: 0, of: 1 },
    findingsClosed: { have: findings.length - open.length, of: findings.length },
    warningsClassified: share(warnings, (warning) => warning.class),

    verified: state.closed?.verdict === 'verified',
    freshEvidence:
      evidence.some(({ passed }) => passed) &&
      now !== undefined &&
      [verification?.tree, verification?.treeAfter].includes(now),
    seriousFindings: open.filter(isSerious).length,
    blockingWarnings: warnings.filter((warning) => warning.class === 'BLOCKING_WARNING').length,
    blocked: state.blocks.length > 0 || run.packet(HookFailurePacket) !== undefined,
    writebackDecided: run.packet(EvolutionWritebackPacket) !== undefined,
    degraded: state.degraded.length > 0,
  };
}

/** From the trees on record, since the folder that the run worked in may be gone. */
function changedPaths({ state: { base, closed, touched } }: RunView, workspace: Workspace): string[] {
  const paths = base && closed?.tree ? workspace.changes(base, closed.tree).map(({ path }) => path) : [];
  return touched ? paths.filter((path) => touched.some((own) => own.path === path)) : paths;
}

/** A non-goal is broken, as far as code can tell, when a file or folder that it names has changed. */
function names(nonGoal: string, path: string): boolean {
  const mentioned = nonGoal.match(/[\w@.-]*[./][\w@./-]*[\w/]|[\w@.-]+\//g) ?? [];
  return mentioned.some(
    (name) => name === path || name === posix.basename(path) || path.startsWith(name.replace(/\/?$/, '/')),
  );
}

/** The questions that the run put to a person: those that the plan left open, and those that a stage waited on. */
function choicesAnswered(run: RunView): Share {
  const unknowns = run.packet(IntentPacket)?.blockingUnknowns ?? run.packet(PlanPacket)?.unknowns ?? [];
  const key = ({ code, subject }: { code: string; subject?: string }): string => `${code} ${subject}`;
  const asked = run
    .entries()
    .flatMap((entry) =>
      entry.type === 'objection' && isStage(entry.event) && entry.block.verdict === 'ask' ? key(entry.block) : [],
    );
  const waiting = new Set(run.state.blocks.map(key));
  const { have, of } = share([...new Set(asked)], (question) => !waiting.has(question));
  return { have, of: of + unknowns.length };
}
