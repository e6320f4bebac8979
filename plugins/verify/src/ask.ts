// The one request for a test, or for the change itself, which the agent reads as `finish` ends.
import { VerificationPacket } from '@keelson/contracts/verify';
import { type Contribution, type RunContext, recordsOf } from '@keelson/plugin-kit';
import { briefOf, type Records } from './judge/brief.ts';
import { messages } from './messages.ts';

export function requestForTest({ run, surface }: RunContext): Contribution {
  const { proof } = run.packet(VerificationPacket) ?? {};
  const { closed, findings, workdir } = run.state;
  const isInert = proof?.result === 'inert';
  if (!proof || !(proof.wantsTest || isInert) || recordsOf<Records>(run, 'verify').askedForTest) return {};
  const { host, untested, noTests, kind } = briefOf(run, [], false);
  const canAct = surface === 'cli' && host !== undefined && !workdir && !closed?.reason && closed?.verdict !== 'failed';
  // A user who orders a test removed or skipped has said what is to be tested.
  const isExcused = untested !== undefined || (noTests && !isInert) || findings.some(({ finding }) => finding.accepted);
  if (!canAct || isExcused) return {};
  const forTest = kind === undefined && proof.result === 'unnoticed' ? messages.askForTestOrKind : messages.askForTest;
  const ask = isInert ? messages.askForChange : forTest;
  return { context: [ask({ why: proof.reason ?? '' })], records: { askedForTest: true } satisfies Partial<Records> };
}
