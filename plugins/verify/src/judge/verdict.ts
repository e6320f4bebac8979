import { type Evidence, GRADES, type Grade, type Verification } from '@keelson/contracts/verify';
import { type Finding, type Objection, type Text, textOf } from '@keelson/plugin-kit';
import { type Waiver, waiverFor } from '@keelson/protocol';
import { messages } from '../messages.ts';

export const CHECK_FAILED = 'check_failed';

const why = ({ command, reason = '' }: Evidence): string => textOf(messages.didNotPass({ command, why: reason }));

export function verdictOf(evidence: Evidence[], waivers: readonly Waiver[]): Pick<Verification, 'verdict' | 'reason'> {
  const against = evidence.find(({ blamed, command }) => blamed && !waiverFor(waivers, CHECK_FAILED, command));
  if (against) return { verdict: 'failed', reason: why(against) };
  if (evidence.length === 0) return { verdict: 'unverified', reason: textOf(messages.noChecks()) };
  const short = evidence.find(({ passed }) => !passed);
  if (!short) return { verdict: 'verified' };
  const showsSomething = evidence.some(({ outcome }) => ['passed', 'failed', 'flaky'].includes(outcome ?? ''));
  return { verdict: showsSomething ? 'partial' : 'unverified', reason: why(short) };
}

/** The best that a passing check reached. `release` also takes a committed tree on which nothing failed or was skipped. */
export function gradeOf(evidence: Evidence[], isCommitted: () => boolean): Grade {
  const reached = evidence.filter(({ passed }) => passed).map(({ grade = 'structural' }) => GRADES.indexOf(grade));
  const best = GRADES[Math.max(0, ...reached)] ?? 'structural';
  const whole = evidence.every(({ passed, counts }) => passed && !counts?.skipped);
  return best === 'live' && whole && isCommitted() ? 'release' : best;
}

export const findingsOf = (evidence: Evidence[]): Finding[] =>
  evidence.flatMap((found) => [flakyFinding(found) ?? [], oldFailureFinding(found) ?? []].flat());

const listed = (names: string[] = []): string => names.slice(0, 5).join(', ') + (names.length > 5 ? ', …' : '');

function flakyFinding({ command, flaky }: Evidence): Finding | undefined {
  const tests = listed(flaky);
  const message = tests ? messages.flakyTests({ command, tests }) : messages.flakyCheck({ command });
  return flaky && { code: 'flaky_test', severity: 'medium', message };
}

function oldFailureFinding({ command, outcome, preexisting, failures }: Evidence): Finding | undefined {
  const tests = listed(failures);
  const message = tests ? messages.testsFailedOnBase({ command, tests }) : messages.failedOnBase({ command });
  return preexisting && outcome === 'failed' ? { code: 'preexisting_failure', severity: 'low', message } : undefined;
}

export function objectionsOf(evidence: Evidence[]): Objection[] {
  return evidence
    .filter(({ blamed }) => blamed)
    .map(({ command, outcome, reason = '', excerpt = '', addedFor }) => ({
      code: CHECK_FAILED,
      failure: true,
      subject: command,
      message: addedFor
        ? messages.addedCheckFailed({ command, why: reason, addedFor, excerpt })
        : messages.checkFailed({ command, why: reason, excerpt }),
      repairAction: repairFor(outcome, command),
    }));
}

function repairFor(outcome: Evidence['outcome'], command: string): Text {
  if (outcome === 'failed') return messages.repairCode({ command });
  if (outcome === 'timed_out') return messages.repairTimeout();
  return outcome === 'missing_program' ? messages.repairProgram({ command }) : messages.repairCommand({ command });
}
