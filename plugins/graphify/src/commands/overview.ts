import { basename, join, resolve } from 'node:path';
import type { OperationContext } from '@keelson/plugin-kit';
import { writeAtomically } from '@keelson/workspace';
import { hubsOf, overviewOf } from '../exchange/communities.ts';
import { outFolder } from '../exchange/export.ts';
import { pageOf } from '../view/page.ts';
import { written } from './build.ts';
import { current } from './current.ts';

const FILES_NAMED = 5;

export const overview = ({ limit }: { limit: number }, context: OperationContext) =>
  current(context, ({ store }) => ({
    hubs: hubsOf(store, limit),
    communities: overviewOf(store)
      .communities.slice(0, limit)
      .map(({ id, name, files }) => ({ id, name, size: files.length, files: files.slice(0, FILES_NAMED) })),
  }));

export const view = ({ out }: { out?: string }, context: OperationContext) =>
  current(context, ({ store }) => {
    const { root } = context.workspace;
    // Graphify has its own `graph.html` there.
    const path = out ? resolve(out) : join(outFolder(root), 'keelson-graph.html');
    const file = written(context, path, () => writeAtomically(path, pageOf(basename(root), store)));
    return { file, files: store.sources.numbers.size };
  });
