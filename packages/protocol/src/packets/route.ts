import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';

export const RouteScoreBreakdown = definePacket({
  id: 'keelson.dev/routeScoreBreakdown/v1',
  stage: 'Thinking',
  schema: () =>
    z.object({
      /** Null when nothing is to be built, or nothing fits. */
      owner: z.nullable(z.object({ name: z.string(), brief: z.string() })),
      weapon: z.nullable(z.string()),
      score: z.number(),
      band: z.string(),
      dimensions: z.array(z.object({ name: z.string(), weight: z.number(), score: z.number(), fact: z.string() })),
    }),
});

export const OwnerDiscoveryPacket = definePacket({
  id: 'keelson.dev/ownerDiscoveryPacket/v1',
  stage: 'Thinking',
  schema: () =>
    z.object({
      checked: z.number(),
      candidates: z.array(z.object({ name: z.string(), kind: z.string(), score: z.number(), band: z.string() })),
    }),
});

export const CapabilityGapPacket = definePacket({
  id: 'keelson.dev/capabilityGapPacket/v1',
  stage: 'Thinking',
  optional: true,
  schema: () =>
    z.object({
      currentAgentsChecked: z.number(),
      currentProvidersChecked: z.number(),
      gapDecision: z.enum([
        'create_skill',
        'create_agent',
        'create_script',
        'create_mcp_provider',
        'worker_task_only',
        'blocked_or_needs_approval',
      ]),
      reason: z.string(),
    }),
});
