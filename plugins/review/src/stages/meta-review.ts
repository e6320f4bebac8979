// Checks the review, not the work.

import { WorkerExecutionEvidence, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { MetaReviewPacket, type NamedCheck, ReviewPacket } from '@keelson/contracts/review';
import { WorkerTaskPackets } from '@keelson/contracts/route';
import {
  type Change,
  type Contribution,
  type DataOf,
  defineMessages,
  type Finding,
  packet,
  type RunContext,
  type RunView,
  type Text,
  textOf,
} from '@keelson/plugin-kit';
import { isSerious, waiverFor } from '@keelson/protocol';
import { fileKind, isToolMade } from '@keelson/workspace';
import { digestOf, identityOf, raisedIn } from './records.ts';

const messages = defineMessages('review.meta', {
  passed: 'every change reviewed, no finding open',
  failed: 'not met: {checks}',
  noReview: 'Review failed, so this change cannot pass. See its note for the cause.',
  stale: 'Files changed after they were reviewed. Run the review again.',
  unread: 'This file is too large to review, or git lacks its content. Look it over yourself.',
  open: '{count|# finding is|# findings are} still open',
  dropped: 'The finding {code} is no longer reported, although no file changed and nobody accepted it.',
  fixed: 'reviewed again after the change, and no longer found',
  ownWork: 'The skeptics ran the same command that made the change. Set another in skeptics.command.',
  skepticWrote: 'A skeptic changed files, and so judged its own work. Undo that, and give it read-only access.',
  selfVote: 'No independent skeptic voted.',
});

type Review = DataOf<typeof ReviewPacket>;
type Closure = NonNullable<DataOf<typeof MetaReviewPacket>['closures']>[number];

const CLOSE_STATES = {
  open: 'open',
  dropped: 'open',
  fixed: 'fixed_pending_verify',
  refuted: 'verified_closed',
  accepted: 'accepted_risk',
} as const;

/** A finding, or only words where the run already shows the fault. */
type Fault = Finding | { message: Text };

export function metaReview({ run }: RunContext): Contribution {
  const review = run.packet(ReviewPacket);
  const closures = closuresOf(run, review).map((closure) => ({ ...closure, closeState: CLOSE_STATES[closure.status] }));
  const faults: Record<string, Fault[]> = {
    files_covered: coverageFaults(review, run.changes()),
    findings_closed: closureFaults(closures),
    reviewers_independent: independenceFaults(review, run),
  };
  const checks = Object.entries(faults).map(
    ([name, [first]]): NamedCheck => ({ name, passed: !first, detail: first && textOf(first.message) }),
  );
  const failed = checks.filter(({ passed }) => !passed).map(({ name }) => name.replace('_', ' '));
  return {
    packets: [packet(MetaReviewPacket, { checks, closures })],
    findings: Object.values(faults).flatMap((list) => list.filter((fault) => 'code' in fault)),
    note: failed.length > 0 ? messages.failed({ checks: failed.join(', ') }) : messages.passed(),
  };
}

function coverageFaults(review: Review | undefined, changes: Change[]): Fault[] {
  // A fault of Keelson's own is not the agent's to repair, so this lowers the verdict and does not block.
  if (!review) return [{ code: 'review_missing', severity: 'medium', message: messages.noReview() }];
  if (review.changesDigest !== digestOf(changes))
    return [{ code: 'review_stale', severity: 'high', message: messages.stale() }];
  const written = new Set(changes.filter(({ status }) => status !== 'deleted').map(({ path }) => path));
  return (review.filesUnread ?? [])
    .filter(({ path, why }) => why !== 'binary' && (written.has(path) || fileKind(path) === 'test'))
    .filter(({ path }) => !isToolMade(path))
    .map(({ path }) => ({ code: 'file_not_reviewed', severity: 'medium', file: path, message: messages.unread() }));
}

function closuresOf(run: RunView, review: Review | undefined): Closure[] {
  const others = run.state.findings.filter(({ plugin, stage }) => plugin !== 'review' && stage === 'Review');
  const present = [...(review?.findings ?? []), ...others.map(({ finding }): Review['findings'][number] => finding)];
  const serious = present.filter(({ severity }) => isSerious({ severity }));
  const standing = serious.map(({ code, file, accepted, refuted }): Closure => {
    const evidence = accepted ?? waiverFor(run.state.waivers, code, file)?.reason;
    return { code, file, evidence, status: evidence !== undefined ? 'accepted' : refuted ? 'refuted' : 'open' };
  });
  const stillThere = new Set(serious.map(identityOf));
  const gone = raisedIn(run).filter((raised) => !stillThere.has(identityOf(raised)));
  return standing.concat(
    gone.map(({ code, file, changesDigest }) =>
      review && review.changesDigest !== changesDigest
        ? { code, file, status: 'fixed', evidence: textOf(messages.fixed()) }
        : { code, file, status: 'dropped' },
    ),
  );
}

function closureFaults(closures: Closure[]): Fault[] {
  const count = closures.filter(({ status }) => status === 'open').length;
  const dropped = closures
    .filter(({ status }) => status === 'dropped')
    .map(
      ({ code, file }): Fault => ({
        code: 'finding_dropped',
        severity: 'medium',
        file,
        message: messages.dropped({ code }),
      }),
    );
  return count > 0 ? [{ message: messages.open({ count }) }, ...dropped] : dropped;
}

function independenceFaults(review: Review | undefined, run: RunView): Fault[] {
  if (!review?.skeptics) return [];
  const { command, changedFiles } = review.skeptics;
  const code = 'reviewer_not_independent';
  if (changedFiles) return [{ code, severity: 'high', message: messages.skepticWrote() }];
  const authors = [
    run.packet(WorkOrderPacket)?.exec,
    ...(run.packet(WorkerTaskPackets) ?? []).map(({ exec }) => exec),
    ...(run.packet(WorkerExecutionEvidence)?.commands ?? []).map((ran) => ran.command),
  ];
  if (command && authors.some((author) => author?.trim() === command)) {
    const lifted = review.findings.some(({ refuted, severity }) => refuted && isSerious({ severity }));
    return [{ code, severity: lifted ? 'high' : 'medium', message: messages.ownWork() }];
  }
  const votes = review.findings.flatMap(({ adversarialVotes = [] }) => adversarialVotes);
  return votes.some(({ degradedFlag }) => degradedFlag) ? [{ message: messages.selfVote() }] : [];
}
