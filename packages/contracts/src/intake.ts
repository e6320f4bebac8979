import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

const words = () => z.string().check(z.trim(), z.minLength(1));
/** Strict, as a misspelt `check` would quietly leave the criterion unchecked. */
const criterion = () => z.strictObject({ text: words(), check: z.optional(words()) });

export const IntentPacket = definePacket({
  id: 'keelson.dev/intentPacket/v1',
  stage: 'Critical',
  schema: () =>
    z.object({
      realIntent: z.string(),
      successCriteria: z.array(criterion()),
      nonGoals: z.array(z.string()),
      blockingUnknowns: z.array(z.string()),
      source: z.enum(['request', 'plan']),
    }),
});

export const REGULATED_TOPICS = [
  'security',
  'auth',
  'secrets',
  'dependencies',
  'release',
  'install',
  'ci',
  'hooks',
  'runtime',
  'cross-platform',
  'governance',
] as const;

export const FAN_OUT_SIGNALS = [
  'explicit',
  'files',
  'changes',
  'platforms',
  'items',
  'sensitive',
  'repeated_failure',
  'feedback',
  'tasks',
] as const;

export const TaskClassification = definePacket({
  id: 'keelson.dev/taskClassification/v1',
  stage: 'Critical',
  schema: () =>
    z.object({
      path: z.enum(['fast_path', 'standard_path', 'regulated_path']),
      flow: z.enum(['A', 'B', 'C', 'D', 'E']),
      language: z.string(),
      fanOut: z.boolean(),
      reasons: z.array(z.string()),
      /** What makes the path regulated. */
      topics: z.optional(z.array(z.enum(REGULATED_TOPICS))),
      /** `meta` is how agents are governed and work together. `technical` is how the code is organised. */
      architecture: z.optional(z.enum(['meta', 'technical', 'none'])),
      fanOutSignals: z.optional(z.array(z.enum(FAN_OUT_SIGNALS))),
      /** The user demanded a governed run, with `/keelson` or its like. */
      forced: z.optional(z.boolean()),
      /** It asks which route to take, and not for a build. */
      strategy: z.optional(z.boolean()),
      /** Facts from outside the project matter: versions, prices, platform rules, other people's tools. */
      researchRequired: z.optional(z.boolean()),
      /** It asks to tidy the repository or its docs as a whole. */
      cleanup: z.optional(z.boolean()),
      /** It asks whether to merge, close or release something. */
      decision: z.optional(z.enum(['pr', 'issue', 'release'])),
      /** The names given as `@discipline`, without the sign. */
      disciplines: z.optional(z.array(z.string())),
    }),
});

/** The request as Keelson understands it, when something that matters was left open. */
export const IntentCard = definePacket({
  id: 'keelson.dev/intentCard/v1',
  stage: 'Critical',
  optional: true,
  schema: () =>
    z.object({
      understanding: z.string(),
      /** What was read in the project to settle it. */
      context: z.array(z.string()),
      dimensions: z.array(
        z.object({
          name: z.enum(['target', 'scope', 'risk', 'direction']),
          /** What the answer changes. */
          changes: z.enum(['route', 'scope', 'risk', 'non_goals']),
          status: z.enum(['asked', 'answered', 'read', 'assumed']),
          answer: z.optional(z.string()),
        }),
      ),
      round: z.number(),
      criticalFetchLoopMax: z.number(),
      choiceSurfaceState: z.enum(['critical_clarification_allowed', 'not_allowed']),
    }),
});
