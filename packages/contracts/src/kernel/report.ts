// A run's state as commands print it. These fields are public: add to them, and never change one.
import {
  type Block,
  CHOICE_PENDING,
  defineMessages,
  EXIT,
  type Finding,
  isDone,
  type Origin,
  type Packet,
  packetName,
  STAGES,
  type Stage,
  type StageStatus,
  textOf,
  type Verdict,
  waiverFor,
} from '@keelson/protocol';
import { type Evidence, VerificationEvidence, VerificationPacket } from '../verify.ts';
import { type RunState, stageDue } from './state.ts';

const messages = defineMessages('kernel', {
  block: 'Keelson ({code}): {why}\nrepairAction: {repairAction}',
});

type Worded<Value, Keys extends keyof Value> = Omit<Value, Keys> & Record<Keys, string>;

export type WordedBlock = Worded<Block, 'message' | 'repairAction' | 'allowedNextAction' | 'forbiddenRetry'>;

export interface RunReport {
  run: string;
  request: string;
  /** Null while the run is open. */
  verdict: Verdict | null;
  reason?: string;
  degraded: boolean;
  degradations: { plugin: string; event: string; reason: string }[];
  stages: { name: Stage; status: StageStatus; notes: string[] }[];
  packets: { type: string; name: string; origin: Origin; producer: string; status: Packet['status'] }[];
  /** `accepted` is the reason that a person gave for waiving it. */
  findings: (Worded<Finding, 'message'> & { accepted?: string })[];
  blocks: WordedBlock[];
  evidence: Evidence[];
}

export const wordBlock = (block: Block): WordedBlock => ({
  ...block,
  message: textOf(block.message),
  repairAction: textOf(block.repairAction),
  allowedNextAction: textOf(block.allowedNextAction),
  forbiddenRetry: textOf(block.forbiddenRetry),
});

export function reportOf(state: Readonly<RunState>): RunReport {
  const verification = state.packets[VerificationPacket.id]?.data as { reason?: string } | undefined;
  return {
    run: state.id,
    request: state.request,
    verdict: state.closed?.verdict ?? null,
    reason: state.closed?.reason ? textOf(state.closed.reason) : verification?.reason,
    degraded: state.degraded.length > 0,
    degradations: state.degraded.map(({ plugin, event, reason }) => ({ plugin, event, reason: textOf(reason) })),
    stages: STAGES.map((name) => ({
      name,
      status: state.stages[name].status,
      notes: state.stages[name].notes.map(textOf),
    })),
    packets: Object.values(state.packets).map(({ type, origin, producer, status }) => {
      return { type, name: packetName(type), origin, producer, status };
    }),
    findings: state.findings.map(({ finding }) => ({
      ...finding,
      message: textOf(finding.message),
      accepted: finding.accepted ?? waiverFor(state.waivers, finding.code, finding.file)?.reason,
    })),
    blocks: state.blocks.map(wordBlock),
    evidence: (state.packets[VerificationEvidence.id]?.data as Evidence[] | undefined) ?? [],
  };
}

export function exitCodeOf({
  verdict,
  blocks = [],
}: Pick<RunReport, 'verdict'> & Partial<Pick<RunReport, 'blocks'>>): number {
  if (isDone(verdict) || verdict === 'answered') return EXIT.ok;
  return blocks.some(({ code }) => code === CHOICE_PENDING) ? EXIT.waiting : EXIT.notVerified;
}

/** A block as the agent reads it. */
export function describeBlock({ code, message: why, repairAction }: Block): string {
  return textOf(messages.block({ code, why, repairAction }));
}

/** The `runStatusEnvelope`: a small file for status lines and other programs. */
export function statusEnvelope(state: Readonly<RunState>): object {
  const { run, verdict, degraded, stages } = reportOf(state);
  const { host, session, updatedAt } = state;
  return {
    v: 1,
    run,
    host,
    session,
    updatedAt,
    stage: state.closed ? null : stageDue(state),
    verdict,
    degraded,
    stages,
  };
}
