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
  proof?: Verification['proof'];
  notRun?: Verification['notRun'];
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
  shownBy: 'Without the change, this fails: {tests}.',
  shown: 'The tests fail without the change.',
  ran: 'The change is meant to keep behaviour, and passing tests run the changed code.',
  needless: 'Nothing that runs was changed, so no test has to show it.',
  note: 'Note: {note}.',
  notRun: 'Not run here: {command} ({why})',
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

/** What shows the change, and what could not be checked here. Why it is not proven is the verdict's reason. */
export function proofLines({ proof, notRun = [] }: Result): string[] {
  const tests = proof?.tests.slice(0, 3).join('; ');
  const shown = tests ? words.shownBy({ tests }) : words.shown();
  const said = { shown, ran: words.ran(), needless: words.needless() };
  const proven = Object.entries(said).find(([result]) => result === proof?.result)?.[1];
  const note = proven && proof?.reason ? [words.note({ note: proof.reason })] : [];
  return [...notRun.map((check) => words.notRun(check)), ...(proven ? [proven] : []), ...note].map(textOf);
}
