import { groupBy } from './graph.ts';

/** The graph, cut down to what is asked about whole files. */
export interface Summary {
  tree: string;
  /** Only the files that it can speak for: it knows nothing of what uses a Go file, say. */
  files: { path: string; consumers: number[]; names: string[] }[];
}

interface Neighbours {
  consumers: string[];
  overlap: string[];
}

/** A name that more files than this define, such as `main` or `logger`, is a habit and no sign of duplication. */
const MAX_SHARERS = 5;

export function neighboursIn({ files }: Summary, paths: string[]): Map<string, Neighbours> {
  const asked = new Set(paths);
  const definers = groupBy(
    files.flatMap(({ path, names }) => names.map((name) => ({ name, path }))),
    ({ name }) => name,
  );
  const found = new Map<string, Neighbours>();
  for (const { path, consumers, names } of files.filter((file) => asked.has(file.path))) {
    const sharers = names.map((name) => definers.get(name) ?? []).filter(({ length }) => length <= MAX_SHARERS);
    found.set(path, {
      consumers: consumers.flatMap((at) => files[at]?.path ?? []).sort(),
      overlap: [...new Set(sharers.flat().map((other) => other.path))].filter((other) => other !== path).sort(),
    });
  }
  return found;
}
