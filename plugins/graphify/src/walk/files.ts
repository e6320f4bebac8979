// The graph as edges between whole files.
import type { GraphPart } from '@keelson/contracts/graphify';
import { CONFIDENCES } from '../graph.ts';
import { SOURCE_KEYS, USE } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { isTest, usersOf } from './impact.ts';

export type FileEdge = GraphPart['edges'][number];

/** What a module's one export is called when it has no name of its own. */
const NAMELESS = ['default', 'exports'];
/** A name that more files than this define, such as `main` or `logger`, is a habit and no sign of duplication. */
const MAX_SHARERS = 5;

/** For each other file that `source` has edges to, the first of the surest. */
export function fileEdgesFrom({ links }: Store, source: string): FileEdge[] {
  const edges = new Map<string, FileEdge>();
  for (const [, relation, target, , confidence] of links.get(source)?.edges ?? []) {
    const known = edges.get(target);
    const isSurer = !known || CONFIDENCES.indexOf(confidence) < CONFIDENCES.indexOf(known.confidence);
    if (target !== source && isSurer) edges.set(target, { source, target, relation, confidence });
  }
  return [...edges.values()];
}

const consumersOf = (store: Store, file: string): string[] =>
  usersOf(store, file).flatMap((user) => (user.uses & USE.code && user.confidence !== 'AMBIGUOUS' ? user.file : []));

function ownNames(store: Store, file: string): string[] {
  const definitions = isTest(store, file) ? [] : (store.sources.get(file)?.outline?.definitions ?? []);
  return definitions
    .filter(
      ({ name, kind }) =>
        !['variable', 'section', 'module'].includes(kind) && !name.includes('.') && !NAMELESS.includes(name),
    )
    .map(({ name }) => name);
}

function overlapOf(store: Store, file: string): string[] {
  const sharers = ownNames(store, file).flatMap((name) => {
    const files = store.sources.holders(SOURCE_KEYS.defines(name));
    const same = files.length > 10 * MAX_SHARERS ? files : files.filter((each) => ownNames(store, each).includes(name));
    return same.length > MAX_SHARERS ? [] : same;
  });
  return [...new Set(sharers)].filter((other) => other !== file).sort();
}

/** It cannot speak for a file that no language reads, unless one that it reads imports it. */
export function neighboursIn(store: Store, paths: string[]): Map<string, { consumers: string[]; overlap: string[] }> {
  const found = paths.flatMap((path) => {
    const consumers = consumersOf(store, path);
    const isRead = !['', 'markdown', undefined].includes(store.sources.brief(path)?.[2]);
    return isRead || consumers.length > 0 ? [[path, { consumers, overlap: overlapOf(store, path) }] as const] : [];
  });
  return new Map(found);
}

/** The files next to `paths`: first those that are next to several of them. */
export function nextTo(store: Store, paths: string[]): string[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const used = fileEdgesFrom(store, path).flatMap(({ target, confidence }) =>
      confidence === 'AMBIGUOUS' ? [] : target,
    );
    const tests = usersOf(store, path).flatMap(({ file, uses }) => (uses & USE.tests ? file : []));
    for (const file of [...tests, ...new Set([...consumersOf(store, path), ...used])])
      counts.set(file, (counts.get(file) ?? 0) + 1);
  }
  for (const path of paths) counts.delete(path);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([file]) => file);
}

export function partAround(store: Store, paths: string[], limit: number): GraphPart {
  const changed = new Set(paths.filter((path) => store.sources.numbers.has(path)));
  const all = [...changed, ...nextTo(store, [...changed])];
  const shown = new Set(all.slice(0, limit));
  const isShown = ({ source, target }: FileEdge): boolean =>
    shown.has(target) && (changed.has(source) || changed.has(target));
  return {
    nodes: [...shown].map((file) => ({ file, changed: changed.has(file), test: isTest(store, file) })),
    edges: [...shown].flatMap((file) => fileEdgesFrom(store, file).filter(isShown)),
    omitted: all.length - shown.size,
  };
}
