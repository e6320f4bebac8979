import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { definePlugin } from '@keelson/plugin-kit';
import { accept, crossCheck } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { closeFixes } from './stages/closing.ts';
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
  operations: [accept, crossCheck],
});
