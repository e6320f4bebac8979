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
      exec: z.optional(z.string()),
      checks: z.array(z.string()),
      /** No command that the project names may run. */
      reviewOnly: z.optional(z.boolean()),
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
