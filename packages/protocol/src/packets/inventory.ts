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
    /** The installed plugin that brings it. A host calls it `plugin:name`. */
    plugin: z.optional(z.string()),
    /** The size of its definition. */
    bytes: z.optional(z.number()),
  });
export type Capability = Infer<typeof capabilitySchema>;

export const SUPPORT_LEVELS = ['native', 'partial', 'unknown', 'unsupported'] as const;
export type SupportLevel = (typeof SUPPORT_LEVELS)[number];

export const RETRIEVAL_ABILITIES = [
  'web_search',
  'url_fetch',
  'docs_lookup',
  'browser_open',
  'mcp_search',
  'plugin_search',
  'local_only',
] as const;

export const retrievalSchema = () =>
  z.array(
    z.object({
      ability: z.enum(RETRIEVAL_ABILITIES),
      /** `needs_probe`: something is configured for it, and has not been seen to work. */
      status: z.enum(['available', 'needs_probe', 'unavailable']),
      /** A host's own tool by its name, a server as `mcp:name`, a skill as `skill:name`. */
      providers: z.array(z.string()),
    }),
  );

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
      /** How this run's host can find facts. */
      retrieval: z.optional(retrievalSchema()),
      /** This run's rows of the runtime and OS matrices. */
      support: z.optional(
        z.object({
          host: z.string(),
          os: z.string(),
          osSupport: z.enum(SUPPORT_LEVELS),
          /** By feature: a kind of capability, `subagent`, `choice`, `sandbox` or `stop_gate`. */
          runtime: z.record(z.string(), z.enum(SUPPORT_LEVELS)),
        }),
      ),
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

export const dependencySchema = () =>
  z.object({
    name: z.string(),
    score: z.number(),
    band: z.enum(['blocked_for_execution', 'needs_upgrade_or_probe', 'confirm_or_fetch_more', 'eligible']),
    reasons: z.array(z.string()),
    /** A `decision_protocol` or a `reference` never executes code, whatever its score. */
    role: z.optional(z.enum(['executor', 'decision_protocol', 'reference'])),
    state: z.optional(z.string()),
    /** What would raise its band. */
    suggestion: z.optional(z.string()),
  });

export const DependencyCapabilityAuditPacket = definePacket({
  id: 'keelson.dev/dependencyCapabilityAuditPacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      dependencies: z.array(dependencySchema()),
    }),
});
