// The memories that arrive with no search: those that always hold, and those about a file.
import { type Access, withStore } from './connection.ts';
import { isEnabled, STANDING } from './disciplines.ts';
import { type Hit, ownStores } from './memory.ts';
import type { Entry } from './store.ts';
import { changedSince } from './ties.ts';

export type Recalled = Omit<Hit, 'fits'>;

/** From each store. An older memory is still found by its words. */
const LATEST = 200;

/** Newest first. */
async function latestIn(access: Access, disciplines: string[], tied: boolean) {
  const found: (Entry & { discipline?: string })[] = [];
  for (const discipline of disciplines.filter((name) => isEnabled(access.root, name))) {
    const entries = await withStore({ ...access, discipline }, (store) => store.entries({ latest: LATEST, tied }));
    found.push(...entries.reverse().map((entry) => ({ ...entry, discipline: discipline || undefined })));
  }
  return found.sort((a, b) => b.at - a.at);
}

function recalled(root: string, { id, text, files, discipline }: Entry & { discipline?: string }): Recalled {
  const changed = changedSince(root, files);
  return { id, text, score: 0, authorization: 'weak_prior', discipline, ...(changed[0] && { stale: true, changed }) };
}

export async function standing(access: Access): Promise<Recalled[]> {
  const stores = ownStores(access.root).filter((name) => name === STANDING);
  return (await latestIn(access, stores, false)).map((entry) => recalled(access.root, entry));
}

/** The files that memories are about, and for any of them, those memories. */
export async function tied(access: Access): Promise<{ files: string[]; to(files: string[]): Recalled[] }> {
  const entries = await latestIn(access, ownStores(access.root), true);
  return {
    files: [...new Set(entries.flatMap(({ files = {} }) => Object.keys(files)))],
    to: (paths) =>
      entries.flatMap((entry) => (paths.some((path) => entry.files?.[path]) ? recalled(access.root, entry) : [])),
  };
}
