// Finds the failures of a run that are worth a lesson. A return drops packets, so earlier attempts come from the log.
import {
  type Block,
  type DataOf,
  type Entry,
  type Evidence,
  HookFailurePacket,
  type RunState,
  VerificationEvidence,
  waiverFor,
} from '@keelson/plugin-kit';

export type Failure =
  | { kind: 'halt'; block: Block; times: number }
  | { kind: 'check'; command: string; attempts: number }
  | { kind: 'review'; block: Block };

/** The shell's statuses for a program that cannot be run or found: a fault of the machine, not of the work. */
const NOT_RUN = [126, 127, 9009];

/** The failure that matters most: one that ended the run comes before one that the run got over. */
export function durableFailure(state: Readonly<RunState>, entries: Entry[]): Failure | undefined {
  const refusals = checkRefusals(entries);
  const attemptsAt = (command: string): number =>
    new Set(refusals.flat().flatMap((check) => (check.command === command ? [check.tree] : []))).size;
  const worstOf = (checks: Evidence[]) =>
    checks
      .map(({ command }) => ({ kind: 'check' as const, command, attempts: attemptsAt(command) }))
      .sort((a, b) => b.attempts - a.attempts)[0];

  const standing = state.stages.Verification.status === 'blocked' ? worstOf(refusals.at(-1) ?? []) : undefined;
  const repeated = worstOf(refusals.flat().filter(({ command }) => attemptsAt(command) > 1));
  return standingFinding(state) ?? standing ?? lastHalt(state, entries) ?? repeated;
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
      refusals.push(blamed.filter(({ passed, exitCode }) => !passed && !NOT_RUN.includes(exitCode ?? 0)));
    }
  }
  return refusals;
}

function standingFinding({ stages, findings, blocks }: Readonly<RunState>): Failure | undefined {
  if (stages.Review.status !== 'blocked') return undefined;
  const block = blocks.find(({ code }) =>
    findings.some(({ stage, finding }) => stage === 'Review' && finding.code === code),
  );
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
