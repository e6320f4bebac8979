import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';
import { ORIGINS } from '../vocabulary.ts';

/** Packets about files. Those about capabilities are in inventory.ts. */
export const FileChangeFactCard = definePacket({
  id: 'keelson.dev/fileChangeFactCard/v1',
  stage: 'Fetch',
  optional: true,
  schema: () =>
    z.object({
      files: z.array(
        z.object({
          path: z.string(),
          purpose: z.string(),
          purposeOrigin: z.enum(ORIGINS),
          planned: z.boolean(),
          existed: z.boolean(),
          /** Null where no hook could see the reads. */
          readFirst: z.nullable(z.boolean()),
          /** Files that use this one. Null where no graph could say. */
          consumers: z.nullable(z.array(z.string())),
          /** Other files that define a name that this one defines. */
          overlap: z.nullable(z.array(z.string())),
        }),
      ),
    }),
});

/** Places in the code that may matter to the task. Hints, never facts. */
export const GraphSlicePacket = definePacket({
  id: 'keelson.dev/graphSlicePacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      graph: z.enum(['present', 'absent']),
      hints: z.array(z.object({ file: z.string(), line: z.optional(z.number()), symbol: z.optional(z.string()) })),
    }),
});

export const MemoryRecallPacket = definePacket({
  id: 'keelson.dev/memoryRecallPacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      strategy: z.enum(['project_only', 'cross_project_readonly', 'none-with-reason']),
      reason: z.optional(z.string()),
      hits: z.array(
        z.object({
          id: z.string(),
          text: z.string(),
          score: z.number(),
          authorization: z.literal('weak_prior'),
          discipline: z.optional(z.string()),
          /** The folder of the other project that it comes from. */
          project: z.optional(z.string()),
          /** The files that it is tied to have `changed` since it was stored. */
          stale: z.optional(z.boolean()),
          changed: z.optional(z.array(z.string())),
        }),
      ),
    }),
});
