// The last word on a run: the outcome and goal, then what changed, the evidence, and the limits with the next step.

import { WorkerResultPackets } from '@keelson/contracts/dispatch';
import { ReviewPacket } from '@keelson/contracts/review';
import { StatementsPacket } from '@keelson/contracts/spine';
import { type Evidence, VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import type { Change, RunView, Text } from '@keelson/plugin-kit';
import { isDone, type Message, type Verdict } from '@keelson/protocol';
import { fileKind } from '@keelson/workspace';
import { findingsSaid, findingsToTell } from './findings.ts';
import { goalOf, isPlanned } from './goal.ts';
import { messages } from './messages.ts';
import type { Notice } from './notice.ts';
import { gapsSaid, hasDoubt, proofSaid } from './proof.ts';
import { brief, type Voice } from './voice.ts';

type Ending = Exclude<Verdict, 'answered'>;

/** `added` is what other plugins have to say of the run. */
export function closure(verdict: Verdict, run: RunView, voice: Voice, added: Text[]): Notice | undefined {
  const { base, closed, lastBlock, turn } = run.state;
  // The kernel has just told the user that it let the agent go, and why.
  const released = lastBlock?.ruling === 'released' && lastBlock.at >= turn.startedAt && closed?.reason;
  if (verdict === 'answered' || !base || (released && verdict === 'unverified')) return undefined;
  const changes = run.changes();
  // A run whose start was announced is owed its end, even when it came to nothing.
  if (changes.length === 0 && !isPlanned(run)) return undefined;

  const key = `closure ${verdict} ${closed?.tree} ${run.packet(StatementsPacket)?.untested ?? ''}`;
  const outcome = outcomeOf(verdict, changes, run);
  const changed = whatChanged(changes, verdict, run, voice);
  if (verdict === 'verified' && isUneventful(run)) {
    const headline = voice.sentences([outcome, changed, ...checksSaid(run, voice), ...proofSaid(run, voice)]);
    return { key, headline, bullets: [[...gapsSaid(verdict, run, voice), ...added]] };
  }
  const goal = goalOf(run);
  return {
    key,
    headline: goal ? messages.headline({ outcome: voice.say(outcome), goal }) : voice.sentences([outcome]),
    bullets: [
      [changed],
      [...checksSaid(run, voice), ...proofSaid(run, voice), ...reviewSaid(run, voice), ...attemptsSaid(verdict, run)],
      [...limits(verdict, run, voice), ...added, ...gapsSaid(verdict, run, voice), nextStep(verdict, run, voice)],
    ],
  };
}

const evidenceOf = (run: RunView): Evidence[] => run.packet(VerificationEvidence) ?? [];

/** A small fix that went well needs no more than a line. */
const isUneventful = (run: RunView): boolean =>
  !isPlanned(run) && findingsToTell(run).length === 0 && run.state.stages.Review.status !== 'degraded';

function outcomeOf(verdict: Ending, changes: Change[], run: RunView): Message {
  if (verdict === 'unverified' && changes.length === 0) return messages.failed();
  if (verdict === 'partial' && onlyFailedBefore(run))
    return hasDoubt(run) ? messages.breaksNothing() : messages.sound();
  // Of docs, comments, types and config nothing runs, and the word "verified" would promise too much.
  const { proof } = run.packet(VerificationPacket) ?? {};
  const kinds = new Set(changes.map(({ path }) => fileKind(path)));
  const ranNothing = proof?.result === 'needless' ? !kinds.has('test') : kinds.size === 1 && kinds.has('docs');
  return verdict === 'verified' && (ranNothing || evidenceOf(run).length === 0) ? messages.done() : messages[verdict]();
}

/** Nobody said that something is left: it is only that checks failed as they did on the base. */
function onlyFailedBefore(run: RunView): boolean {
  const failing = evidenceOf(run).filter(({ passed }) => !passed);
  return (
    !run.state.closed?.reason &&
    failing.length > 0 &&
    failing.every(({ preexisting, blamed }) => preexisting && !blamed)
  );
}

function whatChanged(changes: Change[], verdict: Ending, run: RunView, voice: Voice): Message {
  if (changes.length === 0) return messages.changedNothing();
  const files = voice.list(
    changes.map(({ path: whole, status }) => {
      const path = brief(whole, 120);
      return status === 'added' || status === 'deleted' ? voice.say(messages[status]({ path })) : path;
    }),
  );
  return run.state.workdir && !isDone(verdict) ? messages.changedInCopy({ files }) : messages.changed({ files });
}

function checksSaid(run: RunView, voice: Voice): Message[] {
  const evidence = evidenceOf(run);
  if (evidence.length === 0) return [messages.noChecks()];
  const summed = (checks: Evidence[]) => ({
    commands: voice.commands(checks.map(({ command }) => command)),
    ...countsOf(checks),
  });
  const bad = summed(evidence.filter(({ passed }) => !passed));
  const good = summed(evidence.filter(({ passed }) => passed));
  const said: Message[] = [];
  if (bad.failed > 0) {
    said.push(
      messages.checksFailedCounted({ commands: bad.commands, count: bad.failed, total: bad.passed + bad.failed }),
    );
  } else if (bad.commands) said.push(messages.checksFailed({ commands: bad.commands }));
  if (good.passed > 0) said.push(messages.checksPassedCounted({ commands: good.commands, count: good.passed }));
  else if (good.commands) said.push(messages.checksPassed({ commands: good.commands }));
  return said;
}

/** Several checks may have run the same tests, so theirs are not added up. */
function countsOf(checks: Evidence[]): { passed: number; failed: number } {
  const [only, ...others] = checks.flatMap(({ counts }) => counts ?? []);
  return only && others.length === 0 ? only : { passed: 0, failed: 0 };
}

function reviewSaid(run: RunView, voice: Voice): Text[] {
  const { stages } = run.state;
  const said = findingsSaid(run, voice);
  if (stages.Review.status === 'degraded') said.push(messages.reviewIncomplete());
  const reviewed = stages.Review.status === 'passed' && run.packet(ReviewPacket)?.filesReviewed.length;
  return run.state.findings.length === 0 && reviewed ? [messages.reviewClean()] : said;
}

function attemptsSaid(verdict: Ending, run: RunView): Message[] {
  const count = Math.max(1, ...(run.packet(WorkerResultPackets) ?? []).map(({ attempt }) => attempt));
  return isDone(verdict) && run.state.workdir && count > 1 ? [messages.attempts({ count })] : [];
}

function limits(verdict: Ending, run: RunView, voice: Voice): Message[] {
  const { closed, blocks, stages } = run.state;
  const verification = run.packet(VerificationPacket);
  // The bullet above has already named a check that failed.
  const checkFailed = stages.Verification.status === 'blocked' && evidenceOf(run).some(({ passed }) => !passed);
  const block = blocks.find(({ code }) => !checkFailed || isFinding(run, code));
  const why = verdict === 'failed' && blocks.length > 0 ? block?.message : (closed?.reason ?? verification?.reason);
  if (why && (verdict !== 'verified' || evidenceOf(run).length === 0)) {
    return [messages.because({ why: brief(voice.say(why), verdict === 'checked' ? 300 : 160) })];
  }
  const unbound = unboundIn(run);
  if (unbound.length === 0 || verdict === 'failed') return [];
  return [messages.unproven({ criteria: voice.list(unbound.map((text) => `"${brief(text, 60)}"`)) })];
}

/** The stated criteria that no check covers. */
function unboundIn(run: RunView): string[] {
  const criteria = isPlanned(run) ? (run.packet(VerificationPacket)?.criteria ?? []) : [];
  return criteria.flatMap(({ status, text }) => (status === 'unbound' ? text : []));
}

const isFinding = (run: RunView, code: string): boolean =>
  run.state.findings.some(({ finding }) => finding.code === code);

function nextStep(verdict: Ending, run: RunView, voice: Voice): Message {
  const { workdir, blocks, closed, mode } = run.state;
  // In strict mode the agent commits, before the user reads this.
  const nextIfSound = mode === 'strict' ? messages.nextRead() : messages.nextCommit();
  if (verdict === 'verified') return unboundIn(run).length > 0 ? messages.nextCheckByHand() : nextIfSound;
  if (verdict === 'checked') return messages.nextCheckByHand();
  if (verdict === 'unverified' && !workdir) {
    const couldNotRun = !closed?.reason && evidenceOf(run).some(({ passed }) => !passed);
    return couldNotRun ? messages.nextSetCheck() : messages.nextCheckByHand();
  }
  if (verdict === 'unverified' && !closed?.reason && evidenceOf(run).length === 0) return messages.nextNameCheck();
  if (verdict === 'partial' && !workdir)
    return onlyFailedBefore(run) ? messages.nextCheckByHand() : messages.nextFinish();
  const finding = blocks.find(({ code }) => isFinding(run, code));
  if (finding && !workdir) return messages.nextFixFinding({ code: finding.code });
  const failed = evidenceOf(run).find(({ passed }) => !passed);
  if (failed && !finding && verdict !== 'blocked') {
    return messages.nextFixCheck({ command: voice.commands([failed.command]) });
  }
  return messages.nextRetry();
}
