import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { accept, crossCheck } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { closeFixes, unwiredIn } from './stages/closing.ts';
import { nothingToMetaReview, nothingToReview } from './stages/unchanged.ts';

export default definePlugin<Options>({
  name: 'review',
  description: 'Reviews a run and its diff, then checks the review.',
  options: optionsSchema,
  provides: [ReviewPacket, MetaReviewPacket],
  // Skeptics have a limit of their own, of at most ten minutes.
  timeLimits: { Review: 720_000, 'Meta-Review': 120_000 },
  contribute: {
    async Review(_, context) {
      const changes = context.run.changes();
      return changes.length === 0 ? nothingToReview() : (await import('./stages/review.ts')).review(changes, context);
    },
    async 'Meta-Review'(_, context) {
      return nothingToMetaReview(context.run) ?? (await import('./stages/meta-review.ts')).metaReview(context);
    },
    'run.closed': closeFixes,
  },
  services: [provide(ClosureLines, () => ({ of: unwiredIn }))],
  operations: [accept, crossCheck],
});
