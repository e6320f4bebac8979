// For tests: all that can be seen of a project's graph after an update.
import { Workspace } from '@keelson/workspace';
import { wholeGraph } from '../link/link.cases.ts';
import { search } from '../search/search.ts';
import { withCurrent } from './update.ts';

export const FILES = {
  'a.ts': "import { b } from './b'; b()",
  'b.ts': 'export const b = () => {}',
  'c.py': 'import d',
};

export const updated = (root, how = {}) =>
  withCurrent(new Workspace(root), how, (current) => {
    if (!current) return undefined;
    const { store, history, read } = current;
    const files = [...store.sources.numbers.keys()].sort();
    const hits = search(store, history, 'import b export step', 10).hits.map(({ file, score }) => [
      file,
      score.toFixed(6),
    ]);
    return {
      read,
      files,
      skipped: files.map((file) => store.sources.brief(file)[6]),
      graph: { ...wholeGraph(store), hits, history: { ...history, v: 0 } },
    };
  });
