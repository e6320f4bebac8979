import {
  type Contribution,
  type Evidence,
  packet,
  type RunContext,
  recordsOf,
  type Text,
  textOf,
  type Verdict,
  VerificationEvidence,
  VerificationPacket,
} from '@keelson/plugin-kit';
import { briefOf, type Records } from './judge/brief.ts';
import type { Judgement } from './judge/judge.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';

/** The Verification stage. It also runs at the end of a turn that only answered, and then loads nothing more. */
export async function verificationStage(context: RunContext<Options>): Promise<Contribution> {
  const { run, surface } = context;
  const changes = run.changes();
  const brief = briefOf(run, changes);
  const hasOwnChecks = surface === 'cli' && brief.ordered.length + brief.planned.length > 0;
  if (changes.length === 0 && !hasOwnChecks) return skipped('answered', messages.nothingChanged());
  if (recordsOf<Records>(run, 'verify').skip) return skipped('unverified', messages.notAsked());

  const { judge } = await import('./judge/judge.ts');
  const judgement = await judge(brief, context);
  const { verification, evidence, findings } = judgement;
  const packets = [packet(VerificationPacket, verification), packet(VerificationEvidence, evidence, 'observed')];
  if (evidence.length === 0) return { packets, skipped: verification.reason };
  return { packets, findings, note: noteOn(judgement) };
}

function skipped(verdict: Verdict, why: Text): Contribution {
  const verification = {
    verdict,
    reason: textOf(why),
    grade: 'structural',
    criteria: [],
    userGoalDone: false,
  } as const;
  return {
    skipped: why,
    packets: [
      packet(VerificationPacket, { ...verification, criteria: [] }),
      packet(VerificationEvidence, [], 'observed'),
    ],
  };
}

function noteOn({ verification, evidence }: Judgement): Text {
  if (verification.reason) return verification.reason;
  const count = evidence.length;
  const tests = Math.max(...evidence.map(testsPassed));
  return count === 1 && tests > 0 ? messages.checksAndTestsPassed({ count, tests }) : messages.checksPassed({ count });
}

const testsPassed = ({ counts }: Evidence): number => counts?.passed ?? 0;
