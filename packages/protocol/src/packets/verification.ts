import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';
import type { Infer } from '../schema.ts';
import { VERDICTS } from '../vocabulary.ts';

/** How a check ended. Only the first is a pass. */
export const CHECK_OUTCOMES = [
  'passed',
  'failed',
  'flaky',
  'no_tests',
  'all_skipped',
  'masked',
  'cannot_fail',
  'watch_mode',
  'timed_out',
  'missing_program',
  'tree_changed',
] as const;
export type CheckOutcome = (typeof CHECK_OUTCOMES)[number];

/** Weakest first. A grade is computed from what ran, and nobody can set it. */
export const GRADES = ['structural', 'smoke', 'live', 'release'] as const;
export type Grade = (typeof GRADES)[number];

export const WARNING_CLASSES = [
  'BLOCKING_WARNING',
  'FIXABLE_WARNING',
  'ENVIRONMENT_WARNING',
  'EXPECTED_WARNING',
  'DEPRECATED_WARNING',
  'NOISE_WARNING',
] as const;
export type WarningClass = (typeof WARNING_CLASSES)[number];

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
    outcome: z.optional(z.enum(CHECK_OUTCOMES)),
    grade: z.optional(z.enum(GRADES)),
    /** The first names of the tests that failed. */
    failures: z.optional(z.array(z.string())),
    /** The tests that failed and then passed on the same tree. Empty when they have no names. */
    flaky: z.optional(z.array(z.string())),
    /** The telling part of the output, when it is not a pass. */
    excerpt: z.optional(z.string()),
    /** The whole output, relative to the project. */
    outputFile: z.optional(z.string()),
    /** It did not pass, and the change has to answer for that. */
    blamed: z.optional(z.boolean()),
    /** It went wrong in the same way on the base. */
    preexisting: z.optional(z.boolean()),
    /** From an earlier run of the same command on the same tree. */
    reused: z.optional(z.boolean()),
    /** Why a plugin added the check, such as the scar whose test it is. */
    addedFor: z.optional(z.string()),
  });
export type Evidence = Infer<typeof evidenceSchema>;

export const VerificationEvidence = definePacket({
  id: 'keelson.dev/verificationEvidence/v1',
  stage: 'Verification',
  schema: () => z.array(evidenceSchema()),
});

export const verificationSchema = () =>
  z.object({
    verdict: z.enum(VERDICTS),
    /** Why the verdict is not `verified`, or why no check was needed. */
    reason: z.optional(z.string()),
    grade: z.enum(GRADES),
    criteria: z.array(
      z.object({
        text: z.string(),
        status: z.enum(['met', 'unmet', 'unbound']),
        check: z.optional(z.string()),
        /** The words of the person who confirmed it. */
        confirmed: z.optional(z.string()),
      }),
    ),
    userGoalDone: z.boolean(),
    /** The tree that was judged. */
    tree: z.optional(z.string()),
    /** That tree with the files that the checks left in it, such as reports, when there are any. */
    treeAfter: z.optional(z.string()),
    /** What the change's new tests did on the old code. */
    fixEvidence: z.optional(
      z.object({
        result: z.enum(['failed_on_old_code', 'passed_on_old_code', 'not_comparable']),
        tests: z.array(z.string()),
        command: z.optional(z.string()),
        tree: z.optional(z.string()),
      }),
    ),
    /** Lines of the checks' output. A null class is one that nobody has classified. */
    warnings: z.optional(z.array(z.object({ text: z.string(), class: z.nullable(z.enum(WARNING_CLASSES)) }))),
    /** The changed source files, and whether a test that ran refers to each. */
    sources: z.optional(z.array(z.object({ path: z.string(), exercised: z.boolean() }))),
  });
export type Verification = Infer<typeof verificationSchema>;

export const VerificationPacket = definePacket({
  id: 'keelson.dev/verificationPacket/v1',
  stage: 'Verification',
  schema: verificationSchema,
});

export const publicReadySchema = () => {
  const parts = z.array(z.object({ name: z.string(), weight: z.number(), have: z.number(), of: z.number() }));
  return z.object({
    publicReady: z.boolean(),
    intentAmplificationScore: z.number(),
    publicReadyScore: z.number(),
    /** Each score is the sum of `weight × have ÷ of`. A part with nothing to count is earned in full. */
    intentParts: parts,
    readinessParts: parts,
    /** Every condition of public-ready that does not hold. */
    blockers: z.array(z.object({ code: z.string(), message: z.string() })),
  });
};
export type PublicReady = Infer<typeof publicReadySchema>;

/** Comes when a run with changes closes, since it needs the writeback decision. */
export const PublicReadyPacket = definePacket({
  id: 'keelson.dev/publicReadyPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: publicReadySchema,
});

/** Where a closed run's signed receipt is, relative to the project. */
export const ReceiptPacket = definePacket({
  id: 'keelson.dev/receiptPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: () => z.object({ file: z.string(), keyid: z.string() }),
});
