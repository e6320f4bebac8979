// Brings the edges up to date with the sources. The result is what linking every file would give.
import type { GraphLanguage } from '@keelson/plugin-kit';
import { CONFIDENCES } from '../graph.ts';
import { entryKey, LINK_KEYS, USE } from '../store/keys.ts';
import type { Row } from '../store/pack.ts';
import { type Keyed, postingsOf } from '../store/postings.ts';
import type { Sources, Store } from '../store/store.ts';
import { edgesOf, type StoredEdge } from './edges.ts';
import { offersOf, type Resolved, WHOLE } from './entries.ts';
import { Names } from './names.ts';
import { Project } from './project.ts';

/** How many symbols a file has, and how many edges leave it or them. */
export type Counts = [symbols: number, edges: number];

export interface Links {
  resolved: Resolved;
  edges: StoredEdge[];
}

/** The keys whose values differ, or that only one map has. */
function differing<Value>(before: Map<string, Value>, after: Map<string, Value>): string[] {
  const differs = (key: string): boolean => JSON.stringify(before.get(key)) !== JSON.stringify(after.get(key));
  return [...new Set([...before.keys(), ...after.keys()])].filter(differs);
}

function rowOf(path: string, symbols: number, links: Links, needs: Set<string>): Row<Counts> {
  const used = new Map<string, [string, number, number]>();
  for (const [, relation, file, , confidence] of links.edges) {
    if (file === path) continue;
    const keyed = used.get(file) ?? [LINK_KEYS.uses(file), CONFIDENCES.length - 1, 0];
    keyed[2] |= relation === 'tests' || relation === 'links' ? USE[relation] : USE.code;
    if (relation !== 'tests') keyed[1] = Math.min(keyed[1], CONFIDENCES.indexOf(confidence));
    used.set(file, keyed);
  }
  // A file that changes is linked again anyway.
  const own = entryKey(path, '');
  const keys: Keyed[] = [...used.values()];
  for (const need of needs) if (!need.startsWith(own)) keys.push([LINK_KEYS.needs(need)]);
  return { path, brief: [symbols, links.edges.length], record: JSON.stringify(links), postings: postingsOf(keys) };
}

/** `changed` are the paths that `sources` has added, changed or lost since `before`. */
export function relink(before: Store, sources: Sources, changed: string[], languages: GraphLanguage[]): Store {
  const isFirst = before.sources.numbers.size === 0;
  const due = new Set(changed);
  const tell = (keys: Iterable<string>): void => {
    for (const key of new Set(keys))
      before.links.each(LINK_KEYS.needs(key), (file) => due.add(before.links.paths[file] as string));
  };
  const offers = (table: Sources, path: string): Map<string, number> => {
    const source = table.get(path);
    return source ? offersOf(path, source, languages) : new Map();
  };
  if (!isFirst) tell(changed.flatMap((path) => differing(offers(before.sources, path), offers(sources, path))));

  // Modules are found first, since what a file offers to others depends on where its own imports lead.
  const found = new Map<string, { resolved: Resolved; needs: Set<string> }>();
  const stored = (file: string): Resolved => before.links.get(file)?.resolved ?? [];
  const project = new Project(sources, languages, (file) => found.get(file)?.resolved ?? stored(file));
  const resolve = (file: string) => {
    const needs = new Set<string>();
    const result = found.get(file) ?? { resolved: project.noting(needs, () => project.resolve(file)), needs };
    found.set(file, result);
    return result;
  };
  for (const file of due) resolve(file);

  if (!isFirst) {
    const old = new Project(before.sources, languages, stored);
    const keys = [...due].flatMap((file) => {
      const names = differing(old.entries(file), project.entries(file));
      const importers = names.includes(WHOLE) ? before.links.holders(LINK_KEYS.uses(file)) : [];
      const wildcarding = importers.filter((each) =>
        old
          .entries(each)
          .get(WHOLE)
          ?.wildcards?.some(({ place }) => place?.file === file),
      );
      // A file's own questions are not noted, so one that imports everything of this file is told by name.
      for (const each of wildcarding) due.add(each);
      return [...names.map((name) => entryKey(file, name)), ...wildcarding.map((each) => entryKey(each, WHOLE))];
    });
    tell(keys);
  }

  const names = new Names(project);
  const [rows, gone]: [Row<Counts>[], string[]] = [[], []];
  for (const file of [...due].sort()) {
    const [outline, language] = [project.outline(file), project.languageOf(file)];
    if (outline && language) {
      const { resolved, needs } = resolve(file);
      const edges = project.noting(needs, () => edgesOf({ file, outline, language, resolved, project, names }));
      rows.push(rowOf(file, outline.definitions.length, { resolved, edges }, needs));
      needs.clear();
    } else if (before.links.numbers.has(file)) gone.push(file);
  }
  return { ...before, sources, links: before.links.with(rows, gone) };
}
