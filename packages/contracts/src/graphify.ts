import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';
import { defineService } from './kernel/plugin.ts';

export * from './graphify/languages.ts';

/** Places in the code that may matter to the task. Hints, never facts. */
export const GraphSlicePacket = definePacket({
  id: 'keelson.dev/graphSlicePacket/v1',
  stage: 'Fetch',
  optional: true,
  schema: () =>
    z.object({
      graph: z.enum(['present', 'absent']),
      hints: z.array(z.object({ file: z.string(), line: z.optional(z.number()), symbol: z.optional(z.string()) })),
    }),
});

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
  slice(task: string, around?: { files?: string[]; limit?: number }): Promise<GraphHint[] | undefined>;
  /** The test files that reach any of `paths`, nearest first. */
  tests(paths: string[]): Promise<string[] | undefined>;
  /** What `keelson codesearch` finds, best first. On the command line it waits for the graph to be built. */
  search(query: string, limit?: number): Promise<SearchHit[] | undefined>;
  /** `paths` with the files that they use and that use them: at most `limit` files, 40 by default. */
  around(paths: string[], limit?: number): Promise<GraphPart | undefined>;
}
export const Graph = defineService<GraphApi>('keelson.dev/graph/v1');

export const GRAPH_COMMANDS = {
  build: 'graph build',
  check: 'graph check',
  query: 'graph query',
  search: 'codesearch',
} as const;
