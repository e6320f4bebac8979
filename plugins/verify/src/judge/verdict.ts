import { isProven } from '@keelson/contracts/proof';
import { type Evidence, GRADES, type Grade, type Verification } from '@keelson/contracts/verify';
import { type Finding, type Objection, type Text, textOf, type Workspace } from '@keelson/plugin-kit';
import { isSerious, type Waiver, waiverFor } from '@keelson/protocol';
import { messages } from '../messages.ts';
import type { Trial } from '../running/trial.ts';
import type { Brief } from './brief.ts';
import type { Depth } from './depth.ts';
import { doubtOf, openAmong } from './doubts.ts';

export const CHECK_FAILED = 'check_failed';
export const NOT_PROVEN = 'not_proven';
export const BENT = 'red_test_bent';

const why = ({ command, reason = '' }: Evidence): string => textOf(messages.didNotPass({ command, why: reason }));

type Ruling = Pick<Verification, 'verdict' | 'reason'>;

export function verdictOf(
  evidence: Evidence[],
  waivers: readonly Waiver[],
  notRun: Verification['notRun'] = [],
): Ruling {
  const against = evidence.find(({ blamed, command }) => blamed && !waiverFor(waivers, CHECK_FAILED, command));
  if (against) return { verdict: 'failed', reason: why(against) };
  const [absent] = notRun;
  if (evidence.length === 0)
    return { verdict: 'unverified', reason: textOf(absent ? messages.cannotRun(absent) : messages.noChecks()) };
  const short = evidence.find(({ passed }) => !passed);
  if (!short) return { verdict: 'verified' };
  // A linter that passes does not make up for tests that never started.
  const tests = evidence.filter(({ kind }) => kind === 'test');
  const [first = short] = tests.some(hasEnded) ? [] : tests;
  return {
    verdict: (tests.length > 0 ? tests : evidence).some(hasEnded) ? 'partial' : 'unverified',
    reason: why(first),
  };
}

/** It ran to its end, and so says something of the code. */
export const hasEnded = ({ outcome }: Evidence): boolean => ['passed', 'failed', 'flaky'].includes(outcome ?? '');

/** Passing checks are only the first question. What the tests show of the change can lower the verdict, never raise it. */
export function withDepth(ruling: Ruling, depth: Depth | undefined, brief: Brief, workspace: Workspace): Ruling {
  const { waivers, requireProof } = brief;
  if (!depth || (ruling.verdict !== 'verified' && ruling.verdict !== 'partial')) return ruling;
  const { proof, findings } = depth;
  const [bent] = openAmong(findings, BENT, brief);
  if (bent && isSerious(bent)) return { verdict: 'failed', reason: textOf(bent.message) };
  const suspicion = bent ? textOf(bent.message) : doubtOf(brief, proof, workspace);
  const doubt = proof && !isProven(proof) ? proof.reason : suspicion;
  if (doubt && requireProof && !waiverFor(waivers, NOT_PROVEN)) return { verdict: 'failed', reason: doubt };
  return doubt && ruling.verdict === 'verified' ? { verdict: 'checked', reason: doubt } : ruling;
}

/** The best that a passing check reached. `release` also takes a committed tree on which nothing failed or was skipped. */
export function gradeOf(evidence: Evidence[], isCommitted: () => boolean): Grade {
  const reached = evidence.filter(({ passed }) => passed).map(({ grade = 'structural' }) => GRADES.indexOf(grade));
  const best = GRADES[Math.max(0, ...reached)] ?? 'structural';
  const whole = evidence.every(({ passed, counts }) => passed && !counts?.skipped);
  return best === 'live' && whole && isCommitted() ? 'release' : best;
}

export const findingsOf = (trials: Trial[]): Finding[] =>
  trials.flatMap((trial) =>
    [flakyFinding(trial.evidence), oldFailureFinding(trial.evidence), orderedFinding(trial)].filter(
      (found) => found !== undefined,
    ),
  );

const orderedFinding = ({ order, evidence: { reason = '' } }: Trial): Finding | undefined =>
  order ? { code: 'test_left_failing', severity: 'low', message: reason, accepted: order } : undefined;

const listed = (names: string[] = []): string => names.slice(0, 5).join(', ') + (names.length > 5 ? ', …' : '');

function flakyFinding({ command, flaky }: Evidence): Finding | undefined {
  const tests = listed(flaky);
  const message = tests ? messages.flakyTests({ command, tests }) : messages.flakyCheck({ command });
  return flaky && { code: 'flaky_test', severity: 'medium', message };
}

function oldFailureFinding({ command, outcome, preexisting, blamed, failures }: Evidence): Finding | undefined {
  const tests = listed(failures);
  const message = tests ? messages.testsFailedOnBase({ command, tests }) : messages.failedOnBase({ command });
  return preexisting && !blamed && outcome === 'failed'
    ? { code: 'preexisting_failure', severity: 'low', message }
    : undefined;
}

export function objectionsOf(
  evidence: Evidence[],
  verification: Verification | undefined,
  findings: Finding[],
): Objection[] {
  const failed = evidence.filter(({ blamed }) => blamed).map(objectionTo);
  const isUnproven =
    verification?.verdict === 'failed' &&
    failed.length === 0 &&
    !findings.some((found) => found.code === BENT && isSerious(found));
  if (!isUnproven) return failed;
  return [
    {
      code: NOT_PROVEN,
      failure: true,
      message: messages.notProven({ why: verification.reason ?? '' }),
      repairAction: messages.repairProof(),
    },
  ];
}

function objectionTo({ command, outcome, reason = '', excerpt = '', addedFor, target, reused }: Evidence): Objection {
  const repair = target ? messages.repairTarget({ command }) : repairFor(outcome, command);
  return {
    code: CHECK_FAILED,
    subject: command,
    failure: true,
    message: addedFor
      ? messages.addedCheckFailed({ command, why: reason, addedFor, excerpt })
      : messages.checkFailed({ command, why: reason, excerpt }),
    repairAction: reused ? messages.repairReused({ repair }) : repair,
  };
}

function repairFor(outcome: Evidence['outcome'], command: string): Text {
  if (outcome === 'failed') return messages.repairCode({ command });
  if (outcome === 'timed_out') return messages.repairTimeout();
  return outcome === 'missing_program' ? messages.repairProgram({ command }) : messages.repairCommand({ command });
}
