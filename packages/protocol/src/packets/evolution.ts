import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';

export const EvolutionWritebackPacket = definePacket({
  id: 'keelson.dev/evolutionWritebackPacket/v1',
  stage: 'Evolution',
  schema: () =>
    z.object({
      writebackDecision: z.enum(['writeback', 'none-with-reason']),
      reason: z.string(),
      nextRunReuseKey: z.string(),
    }),
});

export const ScarPacket = definePacket({
  id: 'keelson.dev/scarPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: () =>
    z.object({
      failurePattern: z.string(),
      preventionRule: z.string(),
      /** A shell command that fails while the mistake is there. Null when only a gate can see the mistake. */
      test: z.nullable(z.string()),
      nextRunReuseKey: z.string(),
      /** `proposed`: it stands only in this run's record. */
      status: z.optional(z.enum(['proposed', 'approved'])),
      trigger: z.optional(z.enum(['halt', 'repeated_check', 'blocked'])),
      /** The project paths that it is about. */
      files: z.optional(z.array(z.string())),
    }),
});
