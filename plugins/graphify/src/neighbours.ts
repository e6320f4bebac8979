import { fileKind } from '@keelson/workspace';
import type { CodeGraph } from './graph.ts';
import type { Source } from './source.ts';

/** The graph, cut down to what is asked about whole files. */
export interface Summary {
  tree: string;
  files: { path: string; consumers: number[]; names: string[] }[];
}

/** A name that more files than this define, such as `main` or `logger`, is a habit and no sign of duplication. */
const MAX_SHARERS = 5;

export function summarise(tree: string, sources: Source[], { nodes, edges }: CodeGraph): Summary {
  const places = new Map(sources.map(({ path }, at) => [path, at]));
  const consumers = new Map(sources.map(({ path }) => [path, new Set<number>()]));
  for (const { source, target, relation, confidence } of edges) {
    const [from = '', to = ''] = [nodes.get(source)?.file, nodes.get(target)?.file];
    if (from === to || relation === 'tests' || confidence === 'AMBIGUOUS') continue;
    consumers.get(to)?.add(places.get(from) ?? -1);
  }
  const files = sources.map(({ path, outline }) => ({
    path,
    consumers: [...(consumers.get(path) ?? [])],
    names: (fileKind(path) === 'test' ? [] : (outline?.definitions ?? []))
      .filter(({ name, kind }) => kind !== 'variable' && !name.includes('.') && name !== 'default')
      .map(({ name }) => name),
  }));
  return { tree, files };
}

export function neighboursIn({ files }: Summary, path: string): { consumers: string[]; overlap: string[] } {
  const own = files.find((file) => file.path === path);
  const sharers = new Map(own?.names.map((name) => [name, [] as string[]]));
  for (const file of files) for (const name of file.names) sharers.get(name)?.push(file.path);
  const overlap = [...sharers.values()].filter((paths) => paths.length <= MAX_SHARERS).flat();
  return {
    consumers: (own?.consumers ?? []).flatMap((at) => files[at]?.path ?? []).sort(),
    overlap: [...new Set(overlap)].filter((other) => other !== path).sort(),
  };
}
