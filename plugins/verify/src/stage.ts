import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { type Contribution, packet, type RunContext, recordsOf, type Text, textOf } from '@keelson/plugin-kit';
import type { Verdict } from '@keelson/protocol';
import { briefOf, type Records } from './judge/brief.ts';
import type { Judgement } from './judge/judge.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';

/** The Verification stage. It also runs at the end of a turn that only answered, and then loads nothing more. */
export async function verificationStage(context: RunContext<Options>): Promise<Contribution> {
  const { run, surface } = context;
  const changes = run.changes();
  const brief = briefOf(run, changes, context.project.mode === 'strict');
  const hasOwnChecks = surface === 'cli' && brief.ordered.length + brief.planned.length > 0;
  if (changes.length === 0 && !hasOwnChecks) return skipped('answered', messages.nothingChanged());
  if (recordsOf<Records>(run, 'verify').skip) return skipped('unverified', messages.notAsked());

  const { judge } = await import('./judge/judge.ts');
  const judgement = await judge(brief, context);
  const { verification, evidence, findings } = judgement;
  const packets = [packet(VerificationPacket, verification), packet(VerificationEvidence, evidence, 'observed')];
  if (evidence.length === 0) return { packets, skipped: verification.reason };
  if (verification.verdict === 'unverified') return { packets, findings, skipped: verification.reason };
  return { packets, findings, note: noteOn(judgement) };
}

function skipped(verdict: Verdict, why: Text): Contribution {
  const reason = textOf(why);
  return {
    skipped: why,
    packets: [
      packet(VerificationPacket, { verdict, reason, grade: 'structural', criteria: [], userGoalDone: false }),
      packet(VerificationEvidence, [], 'observed'),
    ],
  };
}

function noteOn({ verification: { reason, fixEvidence }, evidence }: Judgement): Text {
  if (reason) return reason;
  const count = evidence.length;
  // Several checks may have run the same tests, so theirs are not added up.
  const tests = count === 1 ? evidence[0]?.counts?.passed : undefined;
  const passed = tests ? messages.checksAndTestsPassed({ count, tests }) : messages.checksPassed({ count });
  return fixEvidence?.result === 'failed_on_old_code' ? messages.redThenGreen({ passed }) : passed;
}
