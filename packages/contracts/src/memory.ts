import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';
import { defineService } from './kernel/plugin.ts';

/** Absent where nothing was searched, as in a project without memories. */
export const MemoryRecallPacket = definePacket({
  id: 'keelson.dev/memoryRecallPacket/v1',
  stage: 'Fetch',
  optional: true,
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

export interface MemoryApi {
  memorize(text: string): Promise<{ id: string }>;
  recall(query: string, limit?: number): Promise<{ id: string; text: string; score: number }[]>;
  /** By its id or its whole text. False when there is no such memory. */
  forget(idOrText: string): Promise<boolean>;
}
export const Memory = defineService<MemoryApi>('keelson.dev/memory/v1');

/** What a run has added to the project's memory. */
export const MemoryKeptPacket = definePacket({
  id: 'keelson.dev/memoryKeptPacket/v1',
  stage: 'Evolution',
  optional: true,
  /** `draft` is the rule that was drafted from a correction that came twice. */
  schema: () => z.array(z.object({ id: z.string(), text: z.string(), draft: z.optional(z.string()) })),
});

export const MEMORY_COMMANDS = { status: 'memory status', recall: 'recall', memorize: 'memorize' } as const;

export const MEMORIZE = 'memorize';
