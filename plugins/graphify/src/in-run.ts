// The graph's part in a run, on the command line. A run never waits long for it.
import { type Context, type Contribution, GraphSlicePacket, packet, type RunContext } from '@keelson/plugin-kit';
import { languageOf } from './languages/index.ts';
import { link } from './link.ts';
import { messages } from './messages.ts';
import type { Summary } from './neighbours.ts';
import type { Options } from './options.ts';
import { type Index, refresh } from './refresh.ts';
import { search } from './search.ts';
import { hasGraph, indexBytes, load } from './store.ts';
import { summarise } from './summary.ts';

const SLICE_FILES = 6;
/** A run in a copy has a worker that takes minutes, and hints are worth a longer wait to it. */
const WORKER_PATIENCE = 4;

/** Loading, linking and saving cannot be cut short, so their time is foreseen from the index's size. */
const INDEX_BYTES_PER_MS = 4_000;

/** Commands whose budget is spent. One command may ask three times, and must not wait three times. */
const outOfTime = new WeakSet<object>();

export async function refreshBriefly({ workspace, options, service }: Context<Options>): Promise<Index | undefined> {
  // Every context of one command has the same `service`.
  if (outOfTime.has(service)) return undefined;
  const budget = options.budgetMs * (workspace.root === workspace.project ? 1 : WORKER_PATIENCE);
  if (indexBytes(workspace.project) >= budget * INDEX_BYTES_PER_MS) return undefined;
  const deadline = performance.now() + budget;
  const index = await refresh(workspace, {
    maxFiles: options.maxFiles,
    shouldStop: () => performance.now() > deadline,
  });
  if (!index) outOfTime.add(service);
  return index;
}

export async function slice(context: RunContext<Options>, task: string): Promise<Contribution> {
  const { project } = context.workspace;
  const fresh = await refreshBriefly(context);
  const sources = fresh?.sources ?? (hasGraph(project) ? load(project, 'sources')?.files : undefined);
  if (!sources)
    return { packets: [packet(GraphSlicePacket, { graph: 'absent', hints: [] })], note: messages.notBuilt() };

  const hits = search(sources, task, SLICE_FILES);
  // An older graph may name a file that is gone, or a line that has moved.
  const present = fresh ? undefined : new Set(context.workspace.files());
  const hints = hits
    .filter(({ file }) => present?.has(file) ?? true)
    .map(({ file, nodes: [best] }) =>
      !best || best.kind === 'file' ? { file } : { file, symbol: best.label, ...(fresh && { line: best.line }) },
    );
  const note = (fresh ? messages.sliced : messages.slicedFromOld)({ hints: hints.length, files: sources.length });
  return { packets: [packet(GraphSlicePacket, { graph: 'present', hints })], note };
}

/** A deleted file is linked as an empty one, so that what still imports it is found. */
export function withMissing(index: Index, paths: string[]): Index {
  const known = new Set(index.sources.map(({ path }) => path));
  const missing = paths.filter((path) => !known.has(path) && languageOf(path));
  if (missing.length === 0) return index;
  const sources = [...index.sources, ...missing.map((path) => ({ path, blob: '' }))];
  const graph = link(sources);
  return { ...index, sources, graph: () => graph, summary: () => summarise(index.tree, sources, graph) };
}

export async function summaryFor(context: Context<Options>, paths: string[]): Promise<Summary | undefined> {
  const index = await refreshBriefly(context);
  return index && withMissing(index, paths).summary();
}
