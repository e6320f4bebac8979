import type { Diff } from './diff.ts';
import type { Source } from './source.ts';

/** The members of `items` that `others` lacks, counting repeats. */
export function without<Item>(items: Item[], others: Item[], key: (item: Item) => string): Item[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(key(other), (counts.get(key(other)) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(key(item)) ?? 0;
    counts.set(key(item), count - 1);
    return count <= 0;
  });
}

/** For `without`: among equal items, those on changed lines are then the ones left over. */
export const unchangedFirst = <Item extends { line: number }>(items: Item[], source: Source): Item[] =>
  items.toSorted((a, b) => Number(source.changedWithin(a.line)) - Number(source.changedWithin(b.line)));

export interface Sighting {
  line: number;
  kind: string;
  text: string;
}

/** What `find` sees on new lines, less what was only edited in its file or moved word for word from another. */
export function newSightings<Seen extends Sighting>(
  { files }: Diff,
  find: (source: Source) => Seen[],
): (Seen & { file: string })[] {
  const sides = files.map((file) => ({ file, now: find(file.after).map((seen) => ({ ...seen, file: file.path })) }));
  if (sides.every(({ now }) => now.length === 0)) return [];
  const compared = sides.map(({ file, now }) => {
    const old = find(file.before).map((seen) => ({ ...seen, file: file.path }));
    return { came: without(now, old, ({ kind }) => kind), went: without(old, now, ({ kind }) => kind) };
  });
  return without(
    compared.flatMap(({ came }) => came),
    compared.flatMap(({ went }) => went),
    ({ text }) => text,
  );
}
