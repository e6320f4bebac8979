// Services that built-in plugins offer. Any plugin may ask for one, and must cope when it is absent.
import type { Capability, DataOf, DependencyCapabilityAuditPacket } from '@keelson/protocol';
import { defineService } from './define.ts';

/** A place in the code that may matter. It is a hint: read the file before relying on it. */
export interface GraphHint {
  file: string;
  /** Absent when the file has changed since the graph read it. */
  line?: number;
  symbol?: string;
}

/** A line that is in the file now, and holds a word of the query. */
export interface SearchHit {
  file: string;
  line: number;
  text: string;
  /** The line holds the whole query as written, whatever the letter case. */
  exact: boolean;
}

export interface GraphPart {
  /** Files. `changed` is true for those that were asked about, and false for their neighbours. */
  nodes: { file: string; changed: boolean; test: boolean }[];
  /** From the file that uses to the file that is used. */
  edges: { source: string; target: string; relation: string; confidence: 'EXTRACTED' | 'INFERRED' | 'AMBIGUOUS' }[];
  /** Neighbours that were left out to keep within the limit. */
  omitted: number;
}

/** Each answer is undefined when no graph exists and building one would keep the caller waiting. */
export interface GraphApi {
  /**
   * For each project path, the files that use it and the files that define one of its names.
   * A path that the graph cannot speak for, such as one in a language that it does not read, has no entry.
   */
  neighbours(paths: string[]): Promise<Map<string, { consumers: string[]; overlap: string[] }> | undefined>;
  /** For a worker's brief: the places that `task` is about, in `files` and around them. The default limit is 6. */
  slice?(task: string, around?: { files?: string[]; limit?: number }): Promise<GraphHint[] | undefined>;
  /** The test files that reach any of `paths`, nearest first. */
  tests?(paths: string[]): Promise<string[] | undefined>;
  /** What `keelson codesearch` finds, best first. On the command line it waits for the graph to be built. */
  search?(query: string, limit?: number): Promise<SearchHit[] | undefined>;
  /** `paths` with the files that they use and that use them: at most `limit` files, 40 by default. */
  around?(paths: string[], limit?: number): Promise<GraphPart | undefined>;
}
export const Graph = defineService<GraphApi>('keelson.dev/graph/v1');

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
  bodies?(capabilities: Capability[], chars?: number): Promise<string[]>;
  /** Changes when a capability comes, goes or is edited. */
  revision?(): Promise<string>;
  /** Reads everything again, past the cache. For when a needed provider is missing. */
  refresh?(): Promise<Capability[]>;
  /** Read from the server's config at each call. Undefined when there is none, or it is switched off. */
  launch?(server: string): Promise<Launch | undefined>;
  /** The audit that Fetch would record. */
  dependencies?(): Promise<DataOf<typeof DependencyCapabilityAuditPacket>['dependencies']>;
}
export const Inventory = defineService<InventoryApi>('keelson.dev/inventory/v1');

export interface MemoryApi {
  memorize(text: string): Promise<{ id: string }>;
  recall(query: string, limit?: number): Promise<{ id: string; text: string; score: number }[]>;
}
export const Memory = defineService<MemoryApi>('keelson.dev/memory/v1');

/** More rows for the gates' table of programs, by program name. */
export const ShellPrograms = defineService<Record<string, unknown>>('keelson.dev/shellPrograms/v1');
