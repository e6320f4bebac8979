// Groups of files that use each other more than they use the rest, and the nodes that most of the code leans on.

import { posix } from 'node:path';
import { groupBy } from '@keelson/plugin-kit';
import { UndirectedGraph } from 'graphology';
import louvainModule from 'graphology-communities-louvain';
import { type GraphNode, idOf } from '../graph.ts';
import { foldersAbove } from '../languages/folders.ts';
import type { Store } from '../store/store.ts';
import { type FileEdge, fileEdgesFrom } from '../walk/files.ts';
import { isTest } from '../walk/impact.ts';
import { walkable } from '../walk/own.ts';

export interface Community {
  /** Its place among all, largest first. */
  id: number;
  name: string;
  /** The most used first. */
  files: string[];
}

export interface Overview {
  files: string[];
  edges: FileEdge[];
  communities: Community[];
  communityOf: Map<string, number>;
}

export type Hub = GraphNode & { users: number };

/** The package is CommonJS, and its types are written as if it were not. */
const louvain = louvainModule as unknown as typeof louvainModule.default;

/** A smaller group tells less than its folder does. */
const SMALLEST = 4;

function groupsOf(files: string[], edges: FileEdge[]): string[][] {
  const graph = new UndirectedGraph();
  for (const { source, target, confidence } of edges) if (confidence !== 'AMBIGUOUS') graph.mergeEdge(source, target);
  // Without its random walk, the same graph always gives the same communities.
  const found = graph.size > 0 ? louvain(graph, { randomWalk: false, getEdgeWeight: null }) : {};
  const joined = [...groupBy(files, (file) => found[file]?.toString()).values()].filter(
    ({ length }) => length >= SMALLEST,
  );
  const placed = new Set(joined.flat());
  const apart = groupBy(files, (file) =>
    placed.has(file) ? undefined : posix.dirname(file).split('/').slice(0, 2).join('/'),
  );
  return [...joined, ...apart.values()];
}

/** The deepest folder that holds most of the files. */
function homeOf(files: string[]): string {
  const counts = groupBy(files.flatMap(foldersAbove), (folder) => folder);
  const homes = [...counts].flatMap(([folder, { length }]) =>
    2 * length > files.length && folder !== '.' ? folder : [],
  );
  return homes.sort((a, b) => b.length - a.length)[0] ?? '.';
}

export function overviewOf(store: Store): Overview {
  const files = [...store.sources.numbers.keys()].sort();
  const edges = files.flatMap((file) => fileEdgesFrom(store, file));
  const users = groupBy(edges, ({ target }) => target);
  const usesOf = (file: string): number => users.get(file)?.length ?? 0;
  const communities = groupsOf(files, edges)
    .sort((a, b) => b.length - a.length)
    .map((group, id): Community => {
      const [home, [centre = '']] = [homeOf(group), group.sort((a, b) => usesOf(b) - usesOf(a))];
      const name =
        usesOf(centre) > 1
          ? `${home} (${posix.relative(centre.startsWith(`${home}/`) ? `/${home}` : '/', `/${centre}`)})`
          : home;
      return { id, name, files: group };
    });
  const communityOf = new Map(communities.flatMap(({ id, files: own }) => own.map((file) => [file, id] as const)));
  return { files, edges, communities, communityOf };
}

/** The symbols, or files as a whole, that the most other files use. Tests do not count. */
export function hubsOf(store: Store, limit: number): Hub[] {
  const counts = new Map<string, number>();
  for (const file of store.links.numbers.keys()) {
    const edges = isTest(store, file) ? [] : (store.links.get(file)?.edges ?? []);
    const sure = edges.filter(
      ([, relation, to, , confidence]) => to !== file && relation !== 'links' && confidence !== 'AMBIGUOUS',
    );
    const bySymbol = new Set(sure.flatMap(([, , to, symbol]) => (symbol ? to : [])));
    const used = sure.flatMap(([, , to, symbol]) => (symbol || !bySymbol.has(to) ? idOf(to, symbol) : []));
    for (const id of new Set(used)) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  const graph = walkable(store);
  const most = [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, limit);
  return most.flatMap(([id, users]) => [graph.node(id) ?? []].flat().map((node) => ({ ...node, users })));
}
