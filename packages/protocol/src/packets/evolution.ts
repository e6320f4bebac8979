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
      test: z.nullable(z.string()),
      nextRunReuseKey: z.string(),
    }),
});
