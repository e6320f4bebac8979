// Both stages for a run that changed nothing. They run at the end of every question, so nothing heavy loads here.

import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { type Contribution, defineMessages, packet, type RunView } from '@keelson/plugin-kit';

const messages = defineMessages('review', { nothingChanged: 'no file changed' });

export const nothingToReview = (): Contribution => ({
  packets: [packet(ReviewPacket, { upstream: [], filesReviewed: [], findings: [] })],
  skipped: messages.nothingChanged(),
});

export function nothingToMetaReview(run: RunView): Contribution | undefined {
  if (run.packet(ReviewPacket)?.changesDigest || run.changes().length > 0) return undefined;
  return { packets: [packet(MetaReviewPacket, { checks: [] })], skipped: messages.nothingChanged() };
}
