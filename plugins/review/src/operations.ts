import { ReviewPacket } from '@keelson/contracts/review';
import { defineMessages, defineOperation, EXIT, type OperationContext, textOf } from '@keelson/plugin-kit';
import { findingLine, indent, paint } from '@keelson/plugin-kit/text';
import * as z from 'zod/mini';
import type { Options } from './options.ts';

const messages = defineMessages('review', {
  accepted: 'Accepted {count|# finding|# findings}. Commit {file} with the change, then check or finish again.',
  crossCheckRequest: 'Cross-check the changes since {base}',
  crossChecked: 'only the review was asked for',
  nothingFound: 'No findings, so the skeptics had nothing to refute.',
  refuted: 'refuted: {finding}',
});

const words = (description: string) => z.string().check(z.trim(), z.minLength(1), z.describe(description));

export const accept = defineOperation({
  name: 'accept',
  summary: 'Accept a review finding, with a reason that stays in the project',
  caller: 'user',
  args: ['code', 'place'],
  input: () =>
    z.object({
      code: words("The finding's code, such as test_deleted"),
      place: words('FILE or FILE:LINE, as the finding shows it'),
      reason: words('Why the change is right').check(z.maxLength(2_000)),
      all: z._default(z.boolean(), false).check(z.describe('Accept every finding with this code in the file')),
    }),
  run: async (input, context) => (await import('./acceptance/accept.ts')).acceptFinding(input, context),
  present: ({ file, accepted }) => textOf(messages.accepted({ count: accepted.length, file })),
});

export const crossCheck = defineOperation({
  name: 'cross-check',
  summary: 'Review a diff, and have three skeptics try to refute each finding',
  caller: 'shell',
  input: () => z.object({ base: z._default(words('The commit to compare the files with'), 'HEAD') }),
  async run({ base }, { runs, workspace }: OperationContext<Options>) {
    const run = await runs.open({
      request: textOf(messages.crossCheckRequest({ base })),
      base: workspace.treeOf(base),
    });
    await run.contribute({ records: { asked: true } });
    const passed = await run.advance('Meta-Review', { keepGoing: true });
    await run.close({ verdict: passed ? 'unverified' : 'failed', reason: messages.crossChecked() });
    const findings = run.packet(ReviewPacket)?.findings ?? [];
    return {
      run: run.state.id,
      passed,
      findings: findings.map((finding) => ({ ...finding, message: textOf(finding.message) })),
    };
  },
  present: ({ findings }) =>
    findings
      .flatMap(({ adversarialVotes = [], refuted, ...finding }) => [
        refuted ? textOf(messages.refuted({ finding: findingLine(finding) })) : findingLine(finding),
        ...adversarialVotes.map((vote) =>
          indent(paint('dim', `${vote.lens}: ${vote.verdict}. ${vote.refutationEvidence}`), 2),
        ),
      ])
      .join('\n') || textOf(messages.nothingFound()),
  exitCode: ({ passed }) => (passed ? EXIT.ok : EXIT.notVerified),
});
