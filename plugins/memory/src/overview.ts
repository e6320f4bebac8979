// What each of a project's stores holds.
import { relative } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import { type Access, withStore } from './connection.ts';
import { disciplineNamed, isEnabled, setEnabled } from './disciplines.ts';
import { findStore, storesOf } from './location.ts';
import { ownStores } from './memory.ts';
import { messages } from './messages.ts';

export interface Summary {
  /** Empty for the default store. */
  discipline: string;
  count: number;
  enabled: boolean;
  /** The damaged files that were set aside. */
  setAside: string[];
}

const MAX_SHOWN = 200;

async function summaryOf(access: Access, discipline: string): Promise<Summary> {
  const { root } = access;
  const count = await withStore({ ...access, discipline }, (store) => store.size());
  const setAside = storesOf(root, discipline)
    .slice(0, -1)
    .map(({ path }) => relative(root, path).replaceAll('\\', '/'));
  return { discipline, count, enabled: isEnabled(root, discipline), setAside };
}

export async function summaries(access: Access): Promise<Summary[]> {
  const all: Summary[] = [];
  for (const discipline of ownStores(access.root)) all.push(await summaryOf(access, discipline));
  return all;
}

/** One discipline with its latest memories, switched on or off first if that is asked. */
export async function inspect(access: Access, given: string, enabled: boolean | undefined) {
  const discipline = disciplineNamed(given);
  if (!findStore(access.root, discipline)) throw new KeelsonError(messages.noDiscipline({ name: discipline }));
  if (enabled !== undefined) setEnabled(access.root, discipline, enabled);
  const entries = enabled === undefined ? await withStore({ ...access, discipline }, (store) => store.entries()) : [];
  const memories = entries.slice(-MAX_SHOWN).map(({ id, text }) => ({ id, text }));
  return { disciplines: [await summaryOf(access, discipline)], memories };
}
