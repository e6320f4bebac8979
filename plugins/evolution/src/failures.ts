// Finds the failures of a run that are worth a lesson. A return drops packets, so earlier attempts come from the log.

import type { RunState } from '@keelson/contracts/kernel';
import { isRuleFinding } from '@keelson/contracts/rules';
import { type Evidence, VerificationEvidence } from '@keelson/contracts/verify';
import type { DataOf } from '@keelson/plugin-kit';
import { type Block, type Entry, HookFailurePacket, type Stage, waiverFor } from '@keelson/protocol';

export type Failure =
  | { kind: 'halt'; block: Block; times: number }
  | { kind: 'check'; command: string; attempts: number; tests: string[] }
  | { kind: 'review'; block: Block };

/** The shell's statuses for a program that cannot be run or found: a fault of the machine, not of the work. */
const NOT_RUN = [126, 127, 9009];
/** Nor does a service out there that is down or turns callers away say anything about the work. */
const OUTSIDE =
  /\b(ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|ECONNRESET)\b|could not resolve host|name resolution|no such host|connection refused|\b(502 bad gateway|503 service unavailable|504 gateway time-?out|429 too many requests)/i;

const isTheWorks = ({ passed, exitCode, outcome, excerpt = '' }: Evidence): boolean =>
  !passed && outcome !== 'missing_program' && !NOT_RUN.includes(exitCode ?? 0) && !OUTSIDE.test(excerpt);

/** `finish --blocked` skips the stages, which does not undo what they last found. */
function endedBlocked(entries: Entry[], stage: Stage): boolean {
  const last = entries.findLast(
    (entry) => entry.type === 'stage.ended' && entry.stage === stage && entry.status !== 'skipped',
  );
  return last?.type === 'stage.ended' && last.status === 'blocked';
}

/** The failure that matters most: one that ended the run comes before one that the run got over. */
export function durableFailure(state: Readonly<RunState>, entries: Entry[]): Failure | undefined {
  const refusals = checkRefusals(entries);
  const attemptsAt = (command: string): number =>
    new Set(refusals.flat().flatMap((check) => (check.command === command ? [check.tree] : []))).size;
  const worstOf = (checks: Evidence[]) =>
    checks
      .map(({ command, failures: tests = [] }) => ({
        kind: 'check' as const,
        command,
        tests,
        attempts: attemptsAt(command),
      }))
      .sort((a, b) => b.attempts - a.attempts)[0];

  const standing = endedBlocked(entries, 'Verification') ? worstOf(refusals.at(-1) ?? []) : undefined;
  const repeated = worstOf(refusals.flat().filter(({ command }) => attemptsAt(command) > 1));
  return standingFinding(state, entries) ?? standing ?? lastHalt(state, entries) ?? repeated;
}

/** For each time that Verification ended blocked, the checks that it failed on. */
function checkRefusals(entries: Entry[]): Evidence[][] {
  const refusals: Evidence[][] = [];
  let evidence: Evidence[] = [];
  let subjects: (string | undefined)[] = [];
  for (const entry of entries) {
    if (entry.type === 'stage.entered' && entry.stage === 'Verification') {
      evidence = [];
      subjects = [];
    } else if (entry.type === 'packet' && entry.packet.type === VerificationEvidence.id) {
      evidence = (entry.packet.data as Evidence[] | undefined) ?? [];
    } else if (entry.type === 'objection' && entry.event === 'Verification' && entry.ruling === 'deny') {
      subjects.push(entry.block.subject);
    } else if (entry.type === 'stage.ended' && entry.stage === 'Verification' && entry.status === 'blocked') {
      // A check that the base already failed may stand beside the one that was objected to.
      const named = evidence.filter(({ command }) => subjects.includes(command));
      const blamed = named.length > 0 ? named : evidence;
      refusals.push(blamed.filter(isTheWorks));
    }
  }
  return refusals;
}

/** A broken rule is left out: its check already fails the next time. */
function standingFinding({ waivers }: Readonly<RunState>, entries: Entry[]): Failure | undefined {
  if (!endedBlocked(entries, 'Review')) return undefined;
  const review = entries.slice(
    entries.findLastIndex((entry) => entry.type === 'stage.entered' && entry.stage === 'Review'),
  );
  const codes = review.flatMap((entry) =>
    entry.type === 'finding' && !isRuleFinding(entry) ? entry.finding.code : [],
  );
  const block = review
    .flatMap((entry) =>
      entry.type === 'objection' && entry.event === 'Review' && entry.ruling === 'deny' ? entry.block : [],
    )
    .find(({ code, subject }) => codes.includes(code) && !waiverFor(waivers, code, subject));
  return block && { kind: 'review', block };
}

/** A halt that the user then waived was the gate's mistake, not the agent's. */
function lastHalt({ waivers }: Readonly<RunState>, entries: Entry[]): Failure | undefined {
  const halt = entries
    .flatMap((entry) =>
      entry.type === 'packet' && entry.packet.type === HookFailurePacket.id && entry.packet.status === 'present'
        ? [entry.packet.data as DataOf<typeof HookFailurePacket>]
        : [],
    )
    .findLast(({ block }) => !waiverFor(waivers, block.code, block.subject));
  return halt && { kind: 'halt', ...halt };
}
