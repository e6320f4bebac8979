// The stored graph as nodes and edges. Only the files that a question touches are loaded.
import { groupBy } from '@keelson/plugin-kit';
import { type Edge, type GraphNode, idOf, memoised, nodeOf, ownerOf, type Walkable } from '../graph.ts';
import { LINK_KEYS, SOURCE_KEYS } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

export function nodesOf({ sources }: Store, file: string): GraphNode[] {
  return [nodeOf(file), ...(sources.get(file)?.outline?.definitions ?? []).map((each) => nodeOf(file, each))];
}

export function edgesFrom({ sources, links }: Store, file: string): Edge[] {
  const definitions = sources.get(file)?.outline?.definitions ?? [];
  const defined = new Set(definitions.map(({ name }) => name));
  const contains = definitions.map(({ name, line }): Edge => {
    const source = idOf(file, defined.has(ownerOf(name)) ? ownerOf(name) : '');
    return { source, target: idOf(file, name), relation: 'contains', confidence: 'EXTRACTED', line };
  });
  const stored = (links.get(file)?.edges ?? []).map(([from, relation, to, symbol, confidence, line]): Edge => {
    return { source: idOf(file, from), target: idOf(to, symbol), relation, confidence, line };
  });
  return [...contains, ...stored];
}

const endsWith = (id: string, end: string, separators: string): boolean =>
  id.endsWith(end) && separators.includes(id.at(-end.length - 1) ?? '/');

export type OwnGraph = Walkable & { fileOf(id: string): string };

export function walkable(store: Store): OwnGraph {
  const { sources, links } = store;
  const nodes = memoised((file: string) => new Map(nodesOf(store, file).map((node) => [node.id, node])));
  const edges = memoised((file: string) => edgesFrom(store, file));
  const leaving = memoised((file: string) => groupBy(edges(file), ({ source }) => source));
  const byTarget = memoised((file: string) => groupBy(edges(file), ({ target }) => target));
  const users = memoised((file: string) => [file, ...links.holders(LINK_KEYS.uses(file))].sort());

  /** A path may hold a `#`, and so may a private member's name. */
  function fileOf(id: string): string {
    let end = id.length;
    while (end > 0 && !sources.numbers.has(id.slice(0, end))) end = id.lastIndexOf('#', end - 1);
    return id.slice(0, Math.max(0, end));
  }
  const node = (id: string): GraphNode | undefined => (fileOf(id) ? nodes(fileOf(id)).get(id) : undefined);

  function named(written: string): GraphNode[] {
    const name = written.replace(/\(\)$/, '').replaceAll('::', '.');
    const exact = node(written) ?? node(name);
    if (exact) return [exact];
    const lower = name.toLowerCase();
    const files = [...sources.numbers.keys()].filter((path) => endsWith(path.toLowerCase(), lower, '/')).sort();
    const definers = new Set(
      [name, name.slice(name.indexOf('#') + 1)].flatMap((each) => sources.holders(SOURCE_KEYS.defines(each))),
    );
    const all = [
      ...files.map((file) => nodeOf(file)),
      ...[...definers].flatMap((file) => nodesOf(store, file).slice(1)),
    ];
    const readings: ((node: GraphNode) => boolean)[] = [
      ({ id }) => endsWith(id, name, '/#'),
      ({ id, kind }) => kind !== 'file' && endsWith(id, name, '.'),
      ({ id }) => endsWith(id.toLowerCase(), lower, '/#'),
    ];
    // A heading that is named after a symbol must not make that symbol's name ambiguous.
    const pools = [all.filter(({ kind }) => kind !== 'section'), all];
    return pools.flatMap((pool) => readings.map((fits) => pool.filter(fits))).find(({ length }) => length > 0) ?? [];
  }

  return {
    fileOf,
    node,
    named,
    leaving: (id) => leaving(fileOf(id)).get(id) ?? [],
    entering: (id) => users(fileOf(id)).flatMap((file) => byTarget(file).get(id) ?? []),
  };
}
