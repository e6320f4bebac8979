import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';
import type { Infer } from '../schema.ts';
import { VERDICTS } from '../vocabulary.ts';

/** One check that Keelson ran itself. */
export const evidenceSchema = () =>
  z.object({
    command: z.string(),
    passed: z.boolean(),
    /** Why it is not a pass. */
    reason: z.optional(z.string()),
    exitCode: z.nullable(z.number()),
    counts: z.optional(z.object({ passed: z.number(), failed: z.number(), skipped: z.number() })),
    durationMs: z.number(),
    outputDigest: z.string(),
    /** The hash of the tree that it ran on. */
    tree: z.string(),
  });
export type Evidence = Infer<typeof evidenceSchema>;

export const VerificationEvidence = definePacket({
  id: 'keelson.dev/verificationEvidence/v1',
  stage: 'Verification',
  schema: () => z.array(evidenceSchema()),
});

export const VerificationPacket = definePacket({
  id: 'keelson.dev/verificationPacket/v1',
  stage: 'Verification',
  schema: () =>
    z.object({
      verdict: z.enum(VERDICTS),
      /** Why the verdict is not `verified`, or why no check was needed. */
      reason: z.optional(z.string()),
      grade: z.enum(['structural', 'smoke', 'live', 'release']),
      criteria: z.array(z.object({ text: z.string(), status: z.enum(['met', 'unmet', 'unbound']) })),
      userGoalDone: z.boolean(),
    }),
});
