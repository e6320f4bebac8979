import { resolve } from 'node:path';
import { causeOf, KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { errnoOf } from '@keelson/protocol';
import { pathWithin } from '@keelson/workspace';
import { writerOf } from '../exchange/ownership.ts';
import { messages } from '../messages.ts';
import { GRAPH_JSON } from '../store/place.ts';
import { closeStore, openStore, type Store } from '../store/store.ts';
import { scan } from '../update/scan.ts';
import { statusOf } from '../update/status.ts';
import { fingerprintOf } from '../update/update.ts';
import { addedLanguages, current, warningsOf } from './current.ts';

/** Writing `graph.json` takes as long as the graph is large, so a small update of a larger one leaves it. */
const ALWAYS_EXPORTED = 300;
const EXPORTED_AFTER_SHARE = 0.1;

function countsOf({ sources, links }: Store) {
  let [symbols, edges] = [0, 0];
  for (const number of links.numbers.values()) {
    const [defined = 0, leaving = 0] = links.briefs[number] ?? [];
    symbols += defined;
    edges += defined + leaving;
  }
  const skipped: { file: string; reason: string }[] = [];
  sources.numbers.forEach((number, file) => {
    const reason = sources.briefs[number]?.[6];
    if (reason) skipped.push({ file, reason });
  });
  return { files: sources.numbers.size, symbols, edges, skipped: skipped.sort((a, b) => (a.file < b.file ? -1 : 1)) };
}

export const build = ({ force, cacheOnly }: { force: boolean; cacheOnly: boolean }, context: OperationContext) =>
  current(
    context,
    async ({ store, read }) => {
      const { root } = context.workspace;
      const [counts, writer, warnings] = [countsOf(store), writerOf(root, GRAPH_JSON), warningsOf(store)];
      const isDue =
        writer === 'nobody' || counts.files <= ALWAYS_EXPORTED || read >= counts.files * EXPORTED_AFTER_SHARE;
      let exported: string[] = [];
      try {
        if (writer !== 'another' && isDue && !cacheOnly)
          exported = (await import('../exchange/export.ts')).exportGraph(root, store);
      } catch (error) {
        if (!errnoOf(error)) throw error;
        warnings.push(textOf(messages.cannotWrite({ file: GRAPH_JSON, cause: causeOf(error) })));
      }
      const graphJson = writer === 'another' ? 'foreign' : exported.length > 0 ? 'written' : 'kept';
      return { ...counts, read, warnings, graphJson } as const;
    },
    { force, withoutHistory: true, meanwhile: async (store) => (await import('../update/apply.ts')).warmUp(store) },
  );

/** Runs `write`, and gives the file's name as it is shown. */
export function written({ workspace }: OperationContext, path: string, write: (path: string) => void): string {
  const file = pathWithin(workspace.root, path) ?? path;
  try {
    write(path);
  } catch (error) {
    throw errnoOf(error) ? new KeelsonError(messages.cannotWrite({ file, cause: causeOf(error) })) : error;
  }
  return file;
}

export const exportJson = ({ out }: { out?: string }, context: OperationContext) =>
  current(context, async ({ store }) => {
    const { exportGraph, exportTo } = await import('../exchange/export.ts');
    const { root } = context.workspace;
    const usual = resolve(root, GRAPH_JSON);
    if (out && resolve(out) !== usual)
      return { written: [written(context, resolve(out), (path) => exportTo(path, store))] };
    if (writerOf(root, GRAPH_JSON) === 'another') throw new KeelsonError(messages.notOurs({ file: GRAPH_JSON }));
    const files: string[] = [];
    written(context, usual, () => files.push(...exportGraph(root, store)));
    return { written: files };
  });

export async function check(
  context: OperationContext,
): Promise<{ status: 'fresh' | 'stale' | 'absent'; stale: string[] }> {
  const { workspace } = context;
  const store = openStore(workspace.project);
  if (!store) return { status: 'absent', stale: [] };
  try {
    const { due, gone } = await scan(workspace, store, await statusOf(workspace));
    const hasOtherLanguages = store.languages !== fingerprintOf(await addedLanguages(context));
    const stale = new Set([
      ...due.map(({ path }) => path),
      ...gone,
      ...(hasOtherLanguages ? store.sources.numbers.keys() : []),
    ]);
    return { status: stale.size > 0 ? 'stale' : 'fresh', stale: [...stale].sort() };
  } finally {
    closeStore(store);
  }
}
