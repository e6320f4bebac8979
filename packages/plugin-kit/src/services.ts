// Services that built-in plugins offer. Any plugin may ask for one, and must cope when it is absent.
import type { Capability } from '@keelson/protocol';
import { defineService } from './define.ts';

export interface GraphApi {
  /**
   * For each project path, the files that use it and the files that define one of its names.
   * A path that the graph cannot speak for, such as one in a language that it does not read, has no entry.
   * Undefined when no graph exists and building one would keep the caller waiting.
   */
  neighbours(paths: string[]): Promise<Map<string, { consumers: string[]; overlap: string[] }> | undefined>;
}
export const Graph = defineService<GraphApi>('keelson.dev/graph/v1');

export interface InventoryApi {
  capabilities(): Promise<Capability[]>;
}
export const Inventory = defineService<InventoryApi>('keelson.dev/inventory/v1');

export interface MemoryApi {
  memorize(text: string): Promise<{ id: string }>;
  recall(query: string, limit?: number): Promise<{ id: string; text: string; score: number }[]>;
}
export const Memory = defineService<MemoryApi>('keelson.dev/memory/v1');

export interface ChecksApi {
  /** The commands that Verification would run for this project: configured, or else discovered. Runs nothing. */
  commands(): string[];
}
export const Checks = defineService<ChecksApi>('keelson.dev/checks/v1');

/** More rows for the gates' table of programs, by program name. */
export const ShellPrograms = defineService<Record<string, unknown>>('keelson.dev/shellPrograms/v1');
