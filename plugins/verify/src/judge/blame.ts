// Decides whose fault it is when a check does not pass: the change's, the base's, or chance.
import { textOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { isUnbuiltPackage } from '../results/go.ts';
import { amended, type Trial } from '../running/trial.ts';
import { ownName } from '../tests/declared.ts';
import { commandsFor, runnersIn } from '../tests/runners.ts';
import { attempt, attemptOn } from './attempt.ts';
import type { Case } from './case.ts';
import { type Check, isRequired } from './checks.ts';
import { orderFor } from './orders.ts';
import { isTarget } from './target.ts';

export async function tryCheck(check: Check, matter: Case, tree: string): Promise<Trial> {
  const { bench, brief } = matter;
  const raw = await attempt(check.command, bench, tree);
  const trial = amended({ ...raw, raw }, { kind: check.kind ?? (raw.runsTests ? 'test' : undefined) });
  const { passed, outcome } = trial.evidence;

  // Code that exits the process ends a runner with status 0 and no summary. So does a quiet reporter, on the base too.
  if (
    passed &&
    trial.unreported &&
    brief.base !== tree &&
    (await attemptOn(check.command, bench, brief.base)).evidence.counts
  ) {
    const reason = textOf(messages.fellSilent());
    return amended(trial, { passed: false, outcome: 'no_tests', reason, blamed: isRequired(check) });
  }
  if (passed || outcome === 'flaky') return trial;
  // A person may ask for a check that cannot fail. It passes, with the lowest grade.
  if (outcome === 'cannot_fail' && check.byPerson && !trial.runsTests) {
    return amended(trial, { passed: true, outcome: 'passed', reason: undefined, excerpt: undefined });
  }
  if (isRequired(check)) return amended(trial, { blamed: true });

  const added = matter.tests.filter(({ change }) => change !== 'none');
  const own = trial.evidence.failures
    ? trial.symptoms.filter((failure) => added.some(({ name }) => name === ownName(failure)))
    : [];
  const orders = own.map((failure) => orderFor(matter, ['leave_failing'], ownName(failure), own.length === 1));
  const [order] = orders;
  const ordered = own.filter((_, at) => orders[at]);
  const rest = { ...trial, symptoms: trial.symptoms.filter((failure) => !ordered.includes(failure)) };
  const isNew = (failure: string): boolean =>
    added.some(({ name, change }) => change === 'added' && name === ownName(failure));
  const isOnlyOrdered = ordered.length > 0 && rest.symptoms.length === 0;
  if (
    !isOnlyOrdered &&
    (rest.symptoms.some(isNew) || (brief.base !== tree && !(await wasSoOnBase(rest, ordered.length, matter))))
  ) {
    return amended(trial, { blamed: true });
  }
  if (order && ordered.length > 0) {
    return amended(
      { ...trial, order: order.quote },
      { reason: textOf(messages.leftFailing({ tests: ordered.map(ownName).join(', ') })) },
    );
  }
  if (outcome === 'failed' && (await isTarget(check, trial, matter, tree))) {
    return amended(trial, { blamed: true, target: true, preexisting: true });
  }
  return excused(trial);
}

/** `spared` of its failures are left out of the comparison. */
async function wasSoOnBase(trial: Trial, spared: number, { bench, brief, build }: Case): Promise<boolean> {
  const { base, changes } = brief;
  const moves = changes.filter(({ from }) => from);
  const oldPathOf = (path: string): string => moves.find((move) => move.path === path)?.from ?? path;
  const files = trial.focus?.files?.filter(
    (path) => !changes.some((change) => change.status === 'added' && change.path === path),
  );
  if (files?.length === 0) return false;
  const runners = runnersIn(trial.evidence.command, bench.workspace.root);
  const narrow = files && commandsFor(runners, { ...trial.focus, files: files.map(oldPathOf) });
  const command = narrow?.length === 1 && narrow[0] ? narrow[0] : trial.evidence.command;
  const before = await attemptOn(command, bench, base, trial.runsTests ? build() : undefined);
  const renamed = (symptom: string): string =>
    moves.reduce((text, { from = '', path }) => text.replaceAll(from, path), symptom);
  return wasAlreadySo(
    { ...trial, faults: trial.faults - spared },
    { ...before, symptoms: before.symptoms.map(renamed) },
  );
}

function excused(trial: Trial): Trial {
  const { outcome, reason = '' } = trial.evidence;
  if (outcome !== 'failed') return amended(trial, { preexisting: true });
  // A broken build or a missing dependency has shown nothing about the change, for or against.
  const neverStarted =
    trial.unreported ||
    (trial.evidence.counts?.passed === 0 && trial.symptoms.length > 0 && trial.symptoms.every(isUnbuiltPackage));
  const why = neverStarted ? textOf(messages.failedEarly()) : reason;
  return amended(trial, {
    preexisting: true,
    outcome: neverStarted ? 'no_tests' : outcome,
    reason: textOf(messages.alsoOnBase({ why })),
  });
}

function wasAlreadySo(now: Trial, before: Trial): boolean {
  const [is, was] = [now.evidence, before.evidence];
  if (was.passed) return false;
  // What is installed is not in the tree.
  if (is.outcome === 'missing_program') return true;
  if (is.outcome !== was.outcome) return false;
  if (is.outcome !== 'failed') return true;
  if (now.faults > Math.max(before.faults, was.failures ? before.symptoms.length : 0)) return false;
  const left = new Map<string, number>();
  for (const symptom of before.symptoms) left.set(symptom, (left.get(symptom) ?? 0) + 1);
  // With nothing printed, only the status can be compared.
  if (now.symptoms.length === 0) return before.symptoms.length === 0 && is.exitCode === was.exitCode;
  return now.symptoms.every((symptom) => {
    const count = left.get(symptom) ?? 0;
    left.set(symptom, count - 1);
    return count > 0;
  });
}
