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
  const trial = await bench.here(check.command, trees.now);
  const { passed, outcome, reason = '' } = trial.evidence;
  if (passed) return trial;
  // A person may ask for a check that cannot fail. It passes, with the lowest grade.
  if (outcome === 'cannot_fail' && check.from === 'order' && !trial.runsTests) {
    return amended(trial, { passed: true, outcome: 'passed', reason: undefined, excerpt: undefined });
  }

  if (!isRequired(check)) {
    const before = trees.base === trees.now ? trial : await bench.inCopy(check.command, trees.base);
    if (wasAlreadySo(trial, before)) {
      const why = outcome === 'failed' ? textOf(messages.alsoOnBase({ why: reason })) : reason;
      return amended(trial, { preexisting: true, reason: why });
    }
  }
  for (let retry = 0; outcome === 'failed' && retry < bench.context.options.retries; retry++) {
    const again = await bench.here(check.command, trees.now);
    if (again.evidence.passed) return amended(trial, { outcome: 'flaky', reason: textOf(messages.flaky()) });
  }
  return amended(trial, { blamed: true });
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
