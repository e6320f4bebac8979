// Lets a graph that Graphify wrote take part in an answer, and says where it is out of date.
import { type Context, textOf } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import type { Foreign } from '../exchange/foreign.ts';
import { writerOf } from '../exchange/ownership.ts';
import type { GraphNode } from '../graph.ts';
import { messages } from '../messages.ts';
import { GRAPH_JSON } from '../store/place.ts';
import type { Store } from '../store/store.ts';

const FILES_NAMED = 5;

/** One that cannot be read is a warning: our own graph can still answer. */
export async function foreignGraph(
  { workspace }: Context,
  { sources }: Store,
): Promise<{ foreign?: Foreign; warnings: string[] }> {
  if (writerOf(workspace.root, GRAPH_JSON) !== 'another') return { warnings: [] };
  const { readForeign } = await import('../exchange/foreign.ts');
  try {
    return { foreign: readForeign(workspace.root, (file) => sources.numbers.has(file)), warnings: [] };
  } catch (error) {
    if (!isKeelsonError(error)) throw error;
    return { warnings: [error.message] };
  }
}

/** The fields of an answer that took `nodes` from that graph. */
export function creditTo(
  foreign: Foreign,
  nodes: GraphNode[],
): { source: string; stale: string[]; warnings: string[] } {
  const stale = [...new Set(nodes.map(({ file }) => file))].filter(foreign.isStale);
  const warning = messages.staleForeign({
    file: GRAPH_JSON,
    count: stale.length,
    files: stale.slice(0, FILES_NAMED).join(', '),
  });
  return { source: GRAPH_JSON, stale, warnings: stale.length > 0 ? [textOf(warning)] : [] };
}
