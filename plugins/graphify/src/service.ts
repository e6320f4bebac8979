// The graph's part in a run, and its answers to other plugins. A run never waits long for it, and a hook not at all.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GraphApi, GraphHint } from '@keelson/contracts/graphify';
import type { Context } from '@keelson/plugin-kit';
import { addedLanguages } from './commands/current.ts';
import { nodeOf } from './graph.ts';
import type { Options } from './options.ts';
import { findLines } from './search/lines.ts';
import { scopeOf } from './search/scope.ts';
import { nodesIn, search } from './search/search.ts';
import { DamagedStore } from './store/pack.ts';
import { hasOwnGraph } from './store/place.ts';
import { closeStore, openStore, type Store } from './store/store.ts';
import { type History, storedHistory } from './update/history.ts';
import { withCurrent } from './update/update.ts';
import { neighboursIn, nextTo, partAround } from './walk/files.ts';
import { dependantsOf, testsOf } from './walk/impact.ts';

export interface Known {
  store: Store;
  history: History;
  /** It was just brought up to the files. */
  fresh: boolean;
}

const SLICE_FILES = 6;
/** A run in a copy has a worker that takes minutes, and hints are worth a longer wait to it. */
const WORKER_PATIENCE = 4;

/** Commands whose budget is spent. One command may ask three times, and must not wait three times. */
const outOfTime = new WeakSet<object>();

async function withStored<Result>(
  project: string,
  use: (known: Known) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const store = openStore(project);
  try {
    return store && (await use({ store, history: storedHistory(project), fresh: false }));
  } catch (error) {
    if (error instanceof DamagedStore) return undefined;
    throw error;
  } finally {
    closeStore(store);
  }
}

/** Answers from the present files if that takes no longer than the budget, or else from the last whole graph. */
export async function withGraph<Result>(
  context: Context<Options>,
  use: (known: Known) => Result | Promise<Result>,
  { waits = false } = {},
): Promise<Result | undefined> {
  const { workspace, options, surface, service } = context;
  const { project, root } = workspace;
  const mayUpdate = surface === 'cli' || (surface === 'mcp' && hasOwnGraph(project));
  // Every context of one command has the same `service`.
  const hasTime = waits || (options.budgetMs > 0 && !(surface === 'cli' && outOfTime.has(service)));
  if (!mayUpdate || !hasTime) return withStored(project, use);
  const deadline = performance.now() + options.budgetMs * (root === project ? 1 : WORKER_PATIENCE);
  const limits = waits ? {} : { maxFiles: options.maxFiles, shouldStop: () => performance.now() > deadline };
  return withCurrent(workspace, { ...limits, added: await addedLanguages(context) }, (current) => {
    if (current) return use({ ...current, fresh: true });
    outOfTime.add(service);
    return withStored(project, use);
  });
}

export function hintsFor(
  context: Context<Options>,
  known: Known,
  task: string,
  files: string[] = [],
  limit = SLICE_FILES,
): GraphHint[] {
  const { store, history, fresh } = known;
  const found = search(store, history, task, Math.max(limit, files.length > 0 ? 50 : 0));
  // A hint that the task's own words do not bear out would only cost the worker a read.
  const ranked = found.hits.flatMap(({ file, passages }) => (passages.some(Boolean) ? file : []));
  const own = files.filter((file) => store.sources.numbers.has(file));
  const near = nextTo(store, own);
  const order = new Set([...own, ...ranked.filter((file) => near.includes(file)), ...near, ...ranked]);
  // An older graph may name a file that is gone, or a line that has moved.
  const isThere = (file: string): boolean => fresh || existsSync(join(context.workspace.root, file));
  return [...order]
    .filter(isThere)
    .slice(0, limit)
    .map((file) => {
      const [best] = nodesIn(store, file, found);
      return !best || best.kind === 'file' ? { file } : { file, symbol: best.label, ...(fresh && { line: best.line }) };
    });
}

function testsFor(context: Context<Options>, store: Store, paths: string[]): string[] {
  const targets = paths.filter((path) => store.sources.numbers.has(path)).map((path) => nodeOf(path));
  return testsOf(store, targets, dependantsOf(store, targets)).filter((file) =>
    existsSync(join(context.workspace.root, file)),
  );
}

export function graphService(context: Context<Options>): Required<GraphApi> {
  /** A deleted file is linked as an empty one, so that what still imports it is found. */
  const about = <Result>(paths: string[], use: (store: Store) => Result): Promise<Result | undefined> =>
    withGraph(context, async ({ store, fresh }) => {
      if (!fresh || paths.every((path) => store.sources.numbers.has(path))) return use(store);
      const { withMissing } = await import('./update/apply.ts');
      return use(await withMissing(store, paths, await addedLanguages(context)));
    });
  return {
    neighbours: (paths) => about(paths, (store) => neighboursIn(store, paths)),
    tests: (paths) => about(paths, (store) => testsFor(context, store, paths)),
    around: (paths, limit = 40) => about(paths, (store) => partAround(store, paths, limit)),
    slice: (task, { files, limit } = {}) => withGraph(context, (known) => hintsFor(context, known, task, files, limit)),
    async search(query, limit = 10) {
      const wanted = { ...(await scopeOf({ text: query }, context.options)), limit };
      const find = ({ store, history }: Known) => findLines(context.workspace.root, store, history, wanted).hits;
      return query.trim() ? withGraph(context, find, { waits: context.surface === 'cli' }) : [];
    },
  };
}
