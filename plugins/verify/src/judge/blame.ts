// Decides whose fault it is when a check does not pass: the change's, the base's, or chance.
import { textOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import type { Trial } from '../running/trial.ts';
import type { Bench } from './bench.ts';
import { type Check, isRequired } from './checks.ts';

const amended = (trial: Trial, fields: Partial<Trial['evidence']>): Trial => ({
  ...trial,
  evidence: { ...trial.evidence, ...fields },
});

export async function tryCheck(check: Check, bench: Bench, trees: { base: string; now: string }): Promise<Trial> {
  const trial = await steadied(() => bench.here(check.command, trees.now), bench.context.options.retries);
  const onBase = async (): Promise<Trial> =>
    trees.base === trees.now ? trial : bench.inCopy(check.command, trees.base);
  const { passed, outcome, reused } = trial.evidence;

  // Code that exits the process ends a runner with status 0 and no summary. So does a quiet reporter, on the base too.
  if (passed && trial.unreported && !reused && (await onBase()).evidence.counts) {
    const reason = textOf(messages.fellSilent());
    return amended(trial, { passed: false, outcome: 'no_tests', reason, blamed: isRequired(check) });
  }
  if (passed || outcome === 'flaky') return trial;
  // A person may ask for a check that cannot fail. It passes, with the lowest grade.
  if (outcome === 'cannot_fail' && check.byPerson && !trial.runsTests) {
    return amended(trial, { passed: true, outcome: 'passed', reason: undefined, excerpt: undefined });
  }
  return !isRequired(check) && wasAlreadySo(trial, await onBase()) ? excused(trial) : amended(trial, { blamed: true });
}

/** Runs a failing check again, and takes the tests that then pass out of its failures. */
async function steadied(run: () => Promise<Trial>, retries: number): Promise<Trial> {
  let trial = await run();
  for (let retry = 0; retry < retries && trial.evidence.outcome === 'failed'; retry++) {
    const again = await run();
    const { failures = [], flaky = [] } = trial.evidence;
    const healed = [...flaky, ...failures.filter((name) => !again.symptoms.includes(name))];
    if (again.evidence.passed)
      return amended(trial, { outcome: 'flaky', reason: textOf(messages.flaky()), flaky: healed });
    const isFewer = again.evidence.failures && again.symptoms.every((symptom) => trial.symptoms.includes(symptom));
    if (isFewer && healed.length > 0) trial = amended(again, { flaky: healed });
  }
  return trial;
}

function excused(trial: Trial): Trial {
  const { outcome, reason = '' } = trial.evidence;
  if (outcome !== 'failed') return amended(trial, { preexisting: true });
  // A broken build or a missing dependency has shown nothing about the change, for or against.
  const why = trial.unreported ? textOf(messages.failedEarly()) : reason;
  return amended(trial, {
    preexisting: true,
    outcome: trial.unreported ? 'no_tests' : outcome,
    reason: textOf(messages.alsoOnBase({ why })),
  });
}

export function wasAlreadySo(now: Trial, before: Trial): boolean {
  const [is, was] = [now.evidence, before.evidence];
  if (was.passed) return false;
  // What is installed is not in the tree.
  if (is.outcome === 'missing_program') return true;
  if (is.outcome !== was.outcome) return false;
  if (is.outcome !== 'failed') return true;
  if ((is.counts?.failed ?? 0) > (was.counts?.failed ?? 0)) return false;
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
