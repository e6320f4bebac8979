import { type DataOf, definePacket, type Infer } from '@keelson/protocol';
import * as z from 'zod/mini';
import { defineService } from './kernel/plugin.ts';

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
      /** The ways that this run's host has to find facts outside the project. */
      retrieval: z.optional(retrievalSchema()),
      /** This run's rows of the runtime and OS matrices. */
      support: z.optional(
        z.object({
          host: z.string(),
          os: z.string(),
          osSupport: z.enum(SUPPORT_LEVELS),
          /** By feature: a kind of capability, `subagent`, `choice`, `sandbox` or `stop_gate`. One that is native is left out. */
          runtime: z.record(z.string(), z.enum(SUPPORT_LEVELS)),
        }),
      ),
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

/** How to reach an MCP server, with variables filled in. It holds credentials: never store or show it. */
export type Launch =
  | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
  | { url: string; headers?: Record<string, string> };

export interface InventoryApi {
  capabilities(): Promise<Capability[]>;
  /**
   * The start of each definition's text, after its frontmatter and without secrets. Empty where there is none.
   * It reads the files, so keep what you compute from it under `revision`.
   */
  bodies(capabilities: Capability[], chars?: number): Promise<string[]>;
  /** Changes when a capability comes, goes or is edited. */
  revision(): Promise<string>;
  /** Reads everything again, past the cache. For when a needed provider is missing. */
  refresh(): Promise<Capability[]>;
  /** Read from the server's config at each call. Undefined when there is none, or it is switched off. */
  launch(server: string): Promise<Launch | undefined>;
  /** The audit that Fetch would record. */
  dependencies(): Promise<DataOf<typeof DependencyCapabilityAuditPacket>['dependencies']>;
}
export const Inventory = defineService<InventoryApi>('keelson.dev/inventory/v1');

/** With `refresh`, it scans again. */
export const INVENTORY = 'inventory';
