import * as z from 'zod/mini';
import { definePacket } from '../packet.ts';
import type { Infer } from '../schema.ts';

export const CAPABILITY_KINDS = [
  'agent',
  'skill',
  'command',
  'hook',
  'rule',
  'prompt',
  'mcp',
  'plugin',
  'script',
  'permission',
  'tool',
] as const;

export const capabilitySchema = () =>
  z.object({
    name: z.string(),
    kind: z.enum(CAPABILITY_KINDS),
    /** The host that loads it, or `any`. */
    host: z.string(),
    scope: z.enum(['project', 'global', 'builtin']),
    path: z.string(),
    description: z.optional(z.string()),
  });
export type Capability = Infer<typeof capabilitySchema>;

export const searchLogSchema = () =>
  z.array(
    z.object({ source: z.string(), status: z.enum(['found', 'empty', 'absent', 'unreadable']), count: z.number() }),
  );

export const FetchPacket = definePacket({
  id: 'keelson.dev/fetchPacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      capabilityDiscovery: z.object({
        searchLog: searchLogSchema(),
        /** Counts by kind. The inventory service has the list. */
        capabilityInventory: z.record(z.string(), z.number()),
      }),
      warnings: z.array(z.string()),
    }),
});

/** What the project could do when the run began. */
export const FoundationalCapabilityPreservationPacket = definePacket({
  id: 'keelson.dev/foundationalCapabilityPreservationPacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      /** The first few of each kind. */
      preserved: z.array(z.object({ name: z.string(), kind: z.enum(CAPABILITY_KINDS), path: z.string() })),
      total: z.optional(z.number()),
    }),
});

export const DependencyCapabilityAuditPacket = definePacket({
  id: 'keelson.dev/dependencyCapabilityAuditPacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      dependencies: z.array(
        z.object({
          name: z.string(),
          score: z.number(),
          band: z.enum(['blocked_for_execution', 'needs_upgrade_or_probe', 'confirm_or_fetch_more', 'eligible']),
          reasons: z.array(z.string()),
        }),
      ),
    }),
});
