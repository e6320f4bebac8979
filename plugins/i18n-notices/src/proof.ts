// What the closure says of the tests that show a change, and of what was left unseen.
import { isProven } from '@keelson/contracts/proof';
import { StatementsPacket } from '@keelson/contracts/spine';
import { VerificationPacket } from '@keelson/contracts/verify';
import type { RunView } from '@keelson/plugin-kit';
import type { Message, Verdict } from '@keelson/protocol';
import { messages } from './messages.ts';
import { brief, type Voice } from './voice.ts';

export function hasDoubt(run: RunView): boolean {
  const proof = run.packet(VerificationPacket)?.proof;
  return proof !== undefined && !isProven(proof);
}

export function proofSaid(run: RunView, voice: Voice): Message[] {
  const { result, tests = [] } = run.packet(VerificationPacket)?.proof ?? {};
  if (result === 'ran') return [messages.refactorRan()];
  if (result !== 'shown') return [];
  const named = voice.list(tests.map((name) => `“${brief(name, 100)}”`));
  return [tests.length > 0 ? messages.shownBy({ tests: named, count: tests.length }) : messages.shown()];
}

export function gapsSaid(verdict: Verdict, run: RunView, voice: Voice): Message[] {
  const { proof, notRun = [] } = run.packet(VerificationPacket) ?? {};
  const untested = hasDoubt(run) && run.packet(StatementsPacket)?.untested;
  const said: Message[] = [];
  // Where it decides the verdict, it is given as the reason.
  const isReason = hasDoubt(run) && (verdict === 'checked' || verdict === 'failed');
  if (proof?.reason && !isReason)
    said.push((hasDoubt(run) ? messages.notProven : messages.note)({ why: brief(proof.reason, 300) }));
  if (untested) said.push(messages.untested({ why: brief(untested, 200) }));
  if (notRun.length > 0)
    said.push(messages.notRunHere({ commands: voice.commands(notRun.map(({ command }) => command)) }));
  return said;
}
