import * as z from 'zod/mini';
import { findingSchema } from '../finding.ts';
import { definePacket } from '../packet.ts';

const namedChecks = () => z.array(z.object({ name: z.string(), passed: z.boolean(), detail: z.optional(z.string()) }));

export const ReviewPacket = definePacket({
  id: 'keelson.dev/reviewPacket/v1',
  stage: 'Review',
  schema: () =>
    z.object({ upstream: namedChecks(), filesReviewed: z.array(z.string()), findings: z.array(findingSchema()) }),
});

export const MetaReviewPacket = definePacket({
  id: 'keelson.dev/metaReviewPacket/v1',
  stage: 'Meta-Review',
  schema: () => z.object({ checks: namedChecks() }),
});
