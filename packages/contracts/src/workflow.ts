import { definePacket, textSchema } from '@keelson/protocol';
import * as z from 'zod/mini';

export const BUSINESS_LANES = [
  'product',
  'research',
  'content',
  'ux',
  'ui',
  'database',
  'backend',
  'integration',
  'frontend',
  'motion',
  'security',
  'accessibility',
  'browser_qa',
  'performance',
  'release',
  'feedback',
  'evolution',
] as const;

/** The only lane of a request that asks which route to take. */
export const DECISION_LANE = 'decision_protocol';

/** The sides of the product that the work has, and those that it has not. */
export const BusinessFlowBlueprintPacket = definePacket({
  id: 'keelson.dev/businessFlowBlueprintPacket/v1',
  stage: 'Thinking',
  optional: true,
  schema: () =>
    z.object({
      selected: z.array(
        z.object({
          /** One of `BUSINESS_LANES`, or `DECISION_LANE`. */
          lane: z.string(),
          reason: textSchema(),
          dependsOn: z.array(z.string()),
          /** The planned files and tasks that are its own. */
          files: z.array(z.string()),
          tasks: z.array(z.string()),
        }),
      ),
      omitted: z.array(z.object({ lane: z.string(), reason: textSchema() })),
      /** The lane where the others' work comes together. */
      mergeOwner: z.nullable(z.string()),
      /** One line for the user, where the work has several sides. */
      summary: z.optional(textSchema()),
      /** Why no code may change without a plan. The gates enforce it. */
      planFirst: z.optional(textSchema()),
    }),
});
