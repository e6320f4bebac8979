import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import type { AdversarialVote, ReviewedFinding, ReviewPacket } from '@keelson/contracts/review';
import { type DataOf, defineMessages, type RunContext, type Text, textOf } from '@keelson/plugin-kit';
import { waiverFor } from '@keelson/protocol';
import type { Edit } from '../diff/diff.ts';
import type { Options } from '../options.ts';
import { RULES } from '../rules/index.ts';
import { digestOf } from '../stages/records.ts';
import { isAgentRun } from '../stages/upstream.ts';

const messages = defineMessages('review.skeptics', {
  degraded: 'The findings were not cross-checked ({why}), so all of them stand.',
  partly: 'The {lens} skeptic did not vote ({why}).',
  noVote: 'gave no vote on this finding',
});

const REQUESTED =
  /\bcross[- ]?check|\bs[kc]eptics\b|\badversarial review|\bsecond opinion|交叉(验证|检查|核对)|对抗(审查|验证)/i;

/** A secret is never shown to a skeptic, and what Keelson observed about the run is not a matter of opinion. */
const REFUTABLE = new Set(RULES.map(({ code }) => code).filter((code) => code !== 'secret'));

export interface CrossCheck extends Pick<DataOf<typeof ReviewPacket>, 'findings' | 'skeptics'> {
  degraded?: Text;
}

/** Where it is due, three skeptics each try to refute every open finding. A finding falls when most succeed. */
export async function crossCheck(
  findings: ReviewedFinding[],
  edits: Edit[],
  context: RunContext<Options>,
): Promise<CrossCheck> {
  const { run } = context;
  const open = findings.filter(
    ({ code, file, accepted }) =>
      REFUTABLE.has(code) && accepted === undefined && !waiverFor(run.state.waivers, code, file),
  );
  if (open.length === 0 || !isDue(context)) return { findings };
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

  const worker = await chooseWorker(context, edits);
  if ('why' in worker) return selfVoted(textOf(worker.why), { changedFiles: false });
  const { command } = worker;
  const patch = patchFor(open, edits);
  const changesBefore = digestOf(run.changes());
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
  return { findings: withVotes(votesOn), skeptics, degraded: failure && messages.partly(failure) };
}

function isDue({ run, options }: RunContext<Options>): boolean {
  const { when } = options.skeptics;
  const { request, turn } = run.state;
  if (run.packet(WorkOrderPacket)?.reviewOnly) return false;
  if (when === 'always' || REQUESTED.test(request) || REQUESTED.test(turn.prompt)) return true;
  return when === 'regulated' && isAgentRun(run) && run.packet(TaskClassification)?.path === 'regulated_path';
}
