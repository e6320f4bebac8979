import { causeOf, groupBy, KeelsonError, type OperationContext } from '@keelson/plugin-kit';
import type { GraphNode } from '../graph.ts';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import { scopeOf } from '../search/scope.ts';
import { nodesIn, search } from '../search/search.ts';
import { current } from './current.ts';
import { creditTo, foreignGraph } from './foreign.ts';

const CHARACTERS_PER_TOKEN = 4;
const NODES_PER_FILE = 3;
/** Of reciprocal rank fusion. It is small, so that the first of either list stays near the top. */
const FUSION = 2;

function fused(...rankings: string[][]): string[] {
  const scores = new Map<string, number>();
  for (const files of rankings)
    files.forEach((file, at) => void scores.set(file, (scores.get(file) ?? 0) + 1 / (FUSION + at)));
  return [...scores].sort((a, b) => b[1] - a[1]).map(([file]) => file);
}

export interface Answer {
  files: string[];
  nodes: GraphNode[];
  /** The graph of Graphify's that took part, and those of its files here that have changed since. */
  source?: string;
  stale?: string[];
  warnings?: string[];
}

export const query = (
  input: { text: string; limit: number; budget: number; path?: string },
  context: OperationContext<Options>,
) =>
  current(context, async ({ store, history }): Promise<Answer> => {
    const { text, within } = await scopeOf(input, context.options);
    const found = search(store, history, text, input.limit, within);
    const own = found.hits.map(({ file }) => file);
    const { foreign, warnings } = await foreignGraph(context, store);
    // Of a file that has changed since, ours knows better.
    const theirs = (foreign?.search(text) ?? []).filter(
      ({ file }) => (within?.(file) ?? true) && !(own.includes(file) && foreign?.isStale(file)),
    );
    const theirsByFile = groupBy(theirs, ({ file }) => file);

    let left = input.budget * CHARACTERS_PER_TOKEN;
    const fits = (value: unknown): boolean => {
      left -= JSON.stringify(value).length + 1;
      return left >= 0;
    };
    const ranked = fused([...theirsByFile.keys()], own).slice(0, input.limit);
    const files = ranked.filter(Boolean).filter((file, at) => fits(file) || at === 0);
    const nodesOf = (file: string): GraphNode[] =>
      theirsByFile.get(file)?.slice(0, NODES_PER_FILE) ?? nodesIn(store, file, found);
    const nodes = ranked.flatMap((file) => (left > 0 ? nodesOf(file).filter(fits) : []));
    const borrowed = ranked.flatMap((file) => theirsByFile.get(file) ?? []);
    if (foreign && borrowed.length > 0) return { files, nodes, ...creditTo(foreign, borrowed) };
    return { files, nodes, ...(warnings.length > 0 && { warnings }) };
  });

function patternOf(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    throw new KeelsonError(messages.badPattern({ cause: causeOf(error) }));
  }
}

export async function codesearch(
  input: { text: string; limit: number; path?: string; regex: boolean },
  context: OperationContext<Options>,
) {
  const { limit, regex } = input;
  const { text, within } = await scopeOf(input, context.options);
  if (!text.trim() && !within) throw new KeelsonError(messages.nothingToFind());
  const pattern = regex ? patternOf(text) : undefined;
  const { filesWithin, findLines } = await import('../search/lines.ts');
  return current(context, ({ store, history }) => {
    if (!text.trim()) {
      const files = filesWithin(store, within);
      return { files: files.slice(0, limit), hits: [], more: files.length > limit };
    }
    const { hits, more } = findLines(context.workspace.root, store, history, { text, limit, pattern, within });
    return { files: [...new Set(hits.map(({ file }) => file))], hits, more };
  });
}
