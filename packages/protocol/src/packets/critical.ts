import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';
import type { Infer } from '../schema.ts';

const words = () => z.string().check(z.trim(), z.minLength(1));
/** Strict, as a misspelt `check` would quietly leave the criterion unchecked. */
const criterion = () => z.strictObject({ text: words(), check: z.optional(words()) });

export const planSchema = () =>
  z.object({
    outcome: words().check(z.describe('What will be true when the work is done')),
    criteria: z
      .array(criterion())
      .check(z.minLength(1), z.describe('How to tell. `check` is a shell command that must exit 0')),
    nonGoals: z.optional(z.array(words())),
    files: z
      .array(z.object({ path: words(), why: words() }))
      .check(z.describe('Every file to change, relative to the project')),
    unknowns: z.optional(z.array(words())),
    tasks: z.optional(
      z.array(
        z.object({
          id: words(),
          subject: words(),
          files: z.array(words()),
          dependsOn: z.optional(z.array(words())),
          exec: z.optional(words()),
          check: z.optional(words()),
          output: z.optional(z.record(z.string(), z.unknown())),
          browser: z.optional(z.boolean()),
          estimate: z.optional(z.number().check(z.positive())),
        }),
      ),
    ),
  });
export type Plan = Infer<typeof planSchema>;

export const PlanPacket = definePacket({
  id: 'keelson.dev/planPacket/v1',
  stage: 'Critical',
  optional: true,
  schema: planSchema,
});

/** What a person asked for on the command line. Its checks must pass whatever the base did. */
export const WorkOrderPacket = definePacket({
  id: 'keelson.dev/workOrderPacket/v1',
  stage: 'Critical',
  optional: true,
  schema: () =>
    z.object({
      /** The worker's command, or the name of the host that is the worker. */
      exec: z.optional(z.string()),
      checks: z.array(z.string()),
      /** No command that the project names may run. */
      reviewOnly: z.optional(z.boolean()),
      /** Choices are put to the person. Otherwise each takes its recommended option. */
      asks: z.optional(z.boolean()),
    }),
});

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

export const OutputLanguagePacket = definePacket({
  id: 'keelson.dev/outputLanguagePacket/v1',
  stage: 'Critical',
  schema: () =>
    z.object({
      /** A BCP 47 tag. */
      language: z.string(),
      source: z.enum(['config', 'input', 'environment', 'default']),
      /** The configured language, when there is no catalogue for it. */
      unsupported: z.optional(z.string()),
    }),
});
