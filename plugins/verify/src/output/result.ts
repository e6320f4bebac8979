import type { RunReport } from '@keelson/contracts/kernel';
import type { Evidence, Grade, Verification } from '@keelson/contracts/verify';
import { defineMessages, textOf } from '@keelson/plugin-kit';
import type { Verdict } from '@keelson/protocol';

/** What `check` and `verify` have to show, in any format. */
export interface Result {
  verdict: Verdict;
  reason?: string;
  grade?: Grade;
  /** The paths that differ from the base. */
  files: string[];
  findings: RunReport['findings'];
  evidence: Evidence[];
  fixEvidence?: Verification['fixEvidence'];
  /** What stands in the way, other than findings and failing checks. */
  problems: string[];
  /** Relative to the project. */
  receipt?: string;
}

export const words = defineMessages('verify.output', {
  summary: '{files|# file|# files} changed, {findings|# finding|# findings}',
  counts: '{passed} passed, {failed} failed, {skipped} skipped',
  reused: 'reused for this tree',
  grade: '{grade} evidence',
  red: 'The new tests fail on the old code, and pass on the new.',
  notComparable: 'The new tests could not be tried on the old code.',
  wholeOutput: 'Whole output: {file}',
  receipt: 'Receipt: {file}',
  accepted: 'accepted: {reason}',
  more: '…and {count} more.',
  checksHeading: 'Check | Result | Time',
  findingsHeading: 'Severity | Place | Finding',
  passed: 'passed',
  seconds: '{seconds} s',
});

const RANK = { critical: 0, high: 1, medium: 2, low: 3 };

export const worstFirst = (findings: Result['findings']): Result['findings'] =>
  findings.toSorted(
    (a, b) =>
      Number(a.accepted !== undefined) - Number(b.accepted !== undefined) || RANK[a.severity] - RANK[b.severity],
  );

export const summaryOf = ({ files, findings }: Result): string =>
  textOf(words.summary({ files: files.length, findings: findings.length }));

export const seconds = ({ durationMs }: Evidence): string =>
  textOf(words.seconds({ seconds: (durationMs / 1000).toFixed(1) }));

export const factsOf = ({ counts, reason, reused }: Evidence): string[] =>
  [reason, counts && textOf(words.counts(counts)), reused && textOf(words.reused())].filter(
    (fact) => typeof fact === 'string',
  );

export function fixLine({ fixEvidence }: Result): string | undefined {
  if (fixEvidence?.result === 'failed_on_old_code') return textOf(words.red());
  return fixEvidence?.result === 'not_comparable' ? textOf(words.notComparable()) : undefined;
}
