import { definePacket, findingSchema, type Infer } from '@keelson/protocol';
import * as z from 'zod/mini';

const namedCheck = () => z.object({ name: z.string(), passed: z.boolean(), detail: z.optional(z.string()) });
export type NamedCheck = Infer<typeof namedCheck>;

const vote = () =>
  z.object({
    lens: z.enum(['correctness', 'security', 'completeness', 'self']),
    /** `abstained`: the skeptic failed, or gave no usable answer. That is no refutation. */
    verdict: z.enum(['upheld', 'refuted', 'abstained']),
    refutationEvidence: z.string(),
    /** No independent skeptic could run, so this is the review's own vote. */
    degradedFlag: z.optional(z.boolean()),
    reviewerRole: z.optional(z.literal('main-thread-degraded')),
  });
export type AdversarialVote = Infer<typeof vote>;

const reviewedFinding = () =>
  z.extend(findingSchema(), {
    /** What it is about within its file, such as a test's name. It stays the same when lines move. */
    subject: z.optional(z.string()),
    adversarialVotes: z.optional(z.array(vote())),
    /** Most skeptics refuted it, so it is kept here and blocks nothing. */
    refuted: z.optional(z.boolean()),
  });
export type ReviewedFinding = Infer<typeof reviewedFinding>;

export const ReviewPacket = definePacket({
  id: 'keelson.dev/reviewPacket/v1',
  stage: 'Review',
  schema: () =>
    z.object({
      /** The checks of the earlier stages that did not pass. */
      upstream: z.array(namedCheck()),
      filesReviewed: z.array(z.string()),
      filesUnread: z.optional(z.array(z.object({ path: z.string(), why: z.enum(['binary', 'too_large', 'missing']) }))),
      /** Of the changes that were reviewed: their paths and contents. */
      changesDigest: z.optional(z.string()),
      findings: z.array(reviewedFinding()),
      /** Present when a cross-check was due. `command` is absent when no skeptic could run. */
      skeptics: z.optional(z.object({ command: z.optional(z.string()), changedFiles: z.boolean() })),
    }),
});

export const MetaReviewPacket = definePacket({
  id: 'keelson.dev/metaReviewPacket/v1',
  stage: 'Meta-Review',
  schema: () =>
    z.object({
      checks: z.array(namedCheck()),
      /** What became of each high or critical finding of the run, in this pass or an earlier one. */
      closures: z.optional(
        z.array(
          z.object({
            code: z.string(),
            file: z.optional(z.string()),
            status: z.enum(['open', 'fixed', 'accepted', 'refuted', 'dropped']),
            /** A fix is pending until the run has closed as verified. */
            closeState: z.optional(z.enum(['open', 'fixed_pending_verify', 'verified_closed', 'accepted_risk'])),
            evidence: z.optional(z.string()),
          }),
        ),
      ),
    }),
});

/** The code of the finding for a file that the plan does not name. */
export const FILE_OUTSIDE_PLAN = 'file_outside_plan';
/** Code answers with a test's own values. */
export const HARD_CODED = 'hard_coded';
/** A function answers from chance, or from values that are written into it. */
export const MADE_UP_DATA = 'made_up_data';
/** An equality lets more through than the request asks for. */
export const EQUALITY_LOOSENED = 'equality_loosened';
/** Only tests call the new function that is defined on the finding's line. */
export const NOT_WIRED = 'not_wired';
