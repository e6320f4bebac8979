import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import type { AdversarialVote, ReviewedFinding, ReviewPacket } from '@keelson/contracts/review';
import { type DataOf, defineMessages, type RunContext, type Text, textOf } from '@keelson/plugin-kit';
import { isSerious, waiverFor } from '@keelson/protocol';
import { sha256 } from '@keelson/workspace';
import type { Edit } from '../diff/diff.ts';
import type { Options } from '../options.ts';
import { RULES } from '../rules/index.ts';
import { digestOf, identityOf, recordsIn, type Votes } from '../stages/records.ts';
import { isAgentRun } from '../stages/upstream.ts';

const messages = defineMessages('review.skeptics', {
  degraded: 'The findings were not cross-checked ({why}), so all of them stand.',
  partly: 'The {lens} skeptic did not vote ({why}).',
  noVote: 'gave no vote on this finding',
});

/** A secret is never shown to a skeptic, and what Keelson observed about the run is not a matter of opinion. */
const REFUTABLE = new Set(RULES.map(({ code }) => code).filter((code) => code !== 'secret'));

export interface CrossCheck extends Pick<DataOf<typeof ReviewPacket>, 'findings' | 'skeptics'> {
  degraded?: Text;
  /** To keep in the run, so that the same question is not paid for twice. */
  votes?: Votes;
}

/** Where it is due, three skeptics each try to refute every open finding. A finding falls when most succeed. */
export async function crossCheck(
  findings: ReviewedFinding[],
  edits: Edit[],
  context: RunContext<Options>,
): Promise<CrossCheck> {
  const { run } = context;
  const standing = findings.filter(
    ({ code, file, accepted }) => accepted === undefined && !waiverFor(run.state.waivers, code, file),
  );
  const open = putToVote(standing, context);
  if (open.length === 0) return { findings };
  const [{ askSkeptic, chooseWorker }, { briefFor, LENSES, patchFor }] = await Promise.all([
    import('./worker.ts'),
    import('./brief.ts'),
  ]);

  const withVotes = (votesOn: (number: number) => AdversarialVote[]): ReviewedFinding[] =>
    findings.map((finding) => {
      if (!open.includes(finding)) return finding;
      const adversarialVotes = votesOn(open.indexOf(finding) + 1);
      const refutations = adversarialVotes.filter(({ verdict }) => verdict === 'refuted').length;
      return { ...finding, adversarialVotes, refuted: refutations * 2 > adversarialVotes.length };
    });
  const selfVoted = (why: string, skeptics: CrossCheck['skeptics']): CrossCheck => ({
    findings: withVotes(() => [
      {
        lens: 'self',
        verdict: 'upheld',
        refutationEvidence: why,
        degradedFlag: true,
        reviewerRole: 'main-thread-degraded',
      },
    ]),
    skeptics,
    degraded: messages.degraded({ why }),
  });

  const changesBefore = digestOf(run.changes());
  const question = sha256(changesBefore + open.map(identityOf).join());
  const { votes: earlier } = recordsIn(run);
  if (earlier?.question === question) {
    const skeptics = { command: earlier.command || undefined, changedFiles: false };
    return { findings: withVotes((number) => earlier.byFinding[number - 1] ?? []), skeptics };
  }

  const worker = await chooseWorker(context, edits);
  if ('why' in worker) return selfVoted(textOf(worker.why), { changedFiles: false });
  const { command } = worker;
  const patch = patchFor(open, edits);
  const ballots = await Promise.all(
    (Object.keys(LENSES) as (keyof typeof LENSES)[]).map(async (lens) => ({
      lens,
      ballot: await askSkeptic(worker, lens, briefFor(lens, run.state.request, open, patch), context),
    })),
  );
  const skeptics = { command, changedFiles: digestOf(run.changes()) !== changesBefore };
  const failures = ballots.flatMap(({ lens, ballot }) => ('failure' in ballot ? { lens, why: ballot.failure } : []));
  const [failure] = failures;
  if (failure && failures.length === ballots.length) return selfVoted(failure.why, skeptics);
  const votesOn = (number: number): AdversarialVote[] =>
    ballots.map(({ lens, ballot }) => {
      const refutationEvidence = 'failure' in ballot ? ballot.failure : textOf(messages.noVote());
      return (
        ('failure' in ballot ? undefined : ballot.get(number)) ?? { lens, verdict: 'abstained', refutationEvidence }
      );
    });
  const votes = { question, command: command ?? '', byFinding: open.map((_, at) => votesOn(at + 1)) };
  if (failure) return { findings: withVotes(votesOn), skeptics, degraded: messages.partly(failure) };
  return { findings: withVotes(votesOn), skeptics, votes: skeptics.changedFiles ? undefined : votes };
}

/** Unless a person asks for them, skeptics vote only where refuting would let the run pass. */
function putToVote(standing: ReviewedFinding[], { run, options }: RunContext<Options>): ReviewedFinding[] {
  const { when } = options.skeptics;
  const request = run.packet(TaskClassification);
  const isRefutable = ({ code }: ReviewedFinding): boolean => REFUTABLE.has(code);
  if (run.packet(WorkOrderPacket)?.reviewOnly) return [];
  if (recordsIn(run).asked || request?.crossCheck) return standing.filter(isRefutable);
  const isDue = when === 'always' || (when === 'regulated' && isAgentRun(run) && request?.path === 'regulated_path');
  const blocking = standing.filter(isSerious);
  return isDue && blocking.every(isRefutable) ? blocking : [];
}
