// Finds the files whose content is not what the store has. It changes nothing.
import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '@keelson/workspace';
import { contentOf, type Due, isRecent } from '../read/file.ts';
import type { Store } from '../store/store.ts';
import { isIgnoreFile, membership } from './members.ts';
import { indexed, type Status } from './status.ts';

/** What the last scan saw. While git's index stays the same, only the loose files can have changed. */
export interface Seen {
  index: string;
  head?: string;
  /** The files that git does not vouch for, each with its size and times. */
  loose: [path: string, stamp: string][];
  unwatched: string[];
  ignoreFiles: string[];
}

export interface Scan {
  due: Due[];
  gone: string[];
  seen: Seen;
}

const GONE = 'gone';
/** The stamp of a file that must be read again next time. */
export const DOUBTED = '';

function stampOf(path: string, now: number): string {
  let found: Stats | undefined;
  try {
    found = lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // A folder on the way has become a file, or cannot be entered.
  }
  if (!found?.isFile()) return GONE;
  return isRecent(found, now) ? DOUBTED : `${found.size} ${found.ino} ${found.mtimeMs} ${found.ctimeMs}`;
}

export async function scan(workspace: Workspace, { sources, seen }: Store, status: Status): Promise<Scan> {
  const { root } = workspace;
  const { index, head, dirty, at } = status;
  const earlier = new Map(seen?.loose);
  const stamps = new Map<string, string>();
  const stamp = (path: string) => stamps.set(path, dirty.get(path) === 'gone' ? GONE : stampOf(join(root, path), at));
  const isSame = (path: string): boolean => stamps.get(path) !== DOUBTED && stamps.get(path) === earlier.get(path);

  const sameIndex = seen?.index === index;
  for (const path of [...dirty.keys(), ...(sameIndex ? seen.unwatched : [])]) stamp(path);
  const looseOnly =
    sameIndex &&
    seen.loose.every(([path]) => stamps.has(path)) &&
    [...stamps.keys()].every((path) => !isIgnoreFile(path) || isSame(path));
  const { blobs, unwatched } = looseOnly
    ? { blobs: new Map<string, string>(), ...seen }
    : await indexed(workspace, index);
  for (const path of unwatched) if (!stamps.has(path)) stamp(path);

  const present = [...new Set([...blobs.keys(), ...stamps.keys()])].filter((path) => stamps.get(path) !== GONE);
  const ignoreFiles = looseOnly ? seen.ignoreFiles : present.filter(isIgnoreFile);
  const doubtful = looseOnly ? present.filter((path) => !isSame(path)) : present;
  const members = doubtful.length > 0 ? doubtful.filter(await membership(root, ignoreFiles)) : [];
  const due = members.flatMap((path): Due[] => {
    const known = sources.brief(path)?.[0];
    if (!stamps.has(path)) return known === blobs.get(path) ? [] : [{ path, blob: blobs.get(path) }];
    return known && (isSame(path) || known === contentOf(root, { path }, at).blob) ? [] : [{ path }];
  });
  const kept = new Set(members);
  const gone = looseOnly
    ? [...stamps.keys()].filter((path) => stamps.get(path) === GONE && sources.numbers.has(path))
    : [...sources.numbers.keys()].filter((path) => !kept.has(path));
  return { due, gone, seen: { index, head, loose: [...stamps], unwatched, ignoreFiles } };
}
