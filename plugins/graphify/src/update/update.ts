// Brings the store up to the files as they are now, reading only those whose content is new.
import type { GraphLanguage, Workspace } from '@keelson/plugin-kit';
import type { Limits } from '../read/threads.ts';
import { DamagedStore } from '../store/pack.ts';
import { hashOf, MAX_FILES } from '../store/postings.ts';
import { closeStore, emptyStore, openStore, type Store, saveStore } from '../store/store.ts';
import { type History, NO_HISTORY, storedHistory, updateHistory } from './history.ts';
import { scan } from './scan.ts';
import { statusOf } from './status.ts';

export interface How extends Limits {
  /** The languages that plugins add. */
  added?: GraphLanguage[];
  force?: boolean;
  /** The caller does not rank, so the history is loaded only when HEAD has moved. */
  withoutHistory?: boolean;
  /** It gives up at once when more files than this are to be read. */
  maxFiles?: number;
  /** Called while git looks for changes, to get ready for what is likely to follow. */
  meanwhile?(store: Store | undefined): unknown;
}

export interface Current {
  store: Store;
  history: History;
  /** How many files this update read, and whether it changed the graph. */
  read: number;
  changed: boolean;
}

/** Differs when a plugin's language is added, removed or edited. */
export const fingerprintOf = (added: GraphLanguage[]): string | undefined =>
  added.length === 0
    ? undefined
    : String(hashOf(JSON.stringify(added, (_, value) => (typeof value === 'function' ? String(value) : value))));

/** Calls `use` with the graph of the present files, or with undefined when a limit was reached first. */
export async function withCurrent<Result>(
  workspace: Workspace,
  how: How,
  use: (current: Current | undefined) => Result | Promise<Result>,
): Promise<Result> {
  const { project } = workspace;
  const { added = [], force, maxFiles = MAX_FILES - 1 } = how;
  const asked = statusOf(workspace);
  // Its failure is heard below, where it is awaited.
  asked.catch(() => undefined);
  const opened = openStore(project);
  try {
    const languages = fingerprintOf(added);
    const before = opened && !force && opened.languages === languages ? opened : { ...emptyStore(), languages };
    const known = force || how.withoutHistory ? NO_HISTORY : storedHistory(project);
    await how.meanwhile?.(opened);
    const status = await asked;
    const found = await scan(workspace, before, status);
    if (found.due.length > maxFiles) return await use(undefined);

    const changed = before !== opened || found.due.length + found.gone.length > 0;
    const [history, result] = await Promise.all([
      how.withoutHistory && before.seen && before.seen.head === status.head
        ? known
        : updateHistory(workspace, status.head, how.withoutHistory && !force ? storedHistory(project) : known),
      changed
        ? import('./apply.ts').then(({ apply }) =>
            apply(workspace, before, { ...found, at: status.at }, { ...how, added }),
          )
        : { store: { ...before, seen: found.seen }, read: 0 },
    ]);
    if (result && (changed || JSON.stringify(found.seen) !== JSON.stringify(before.seen)))
      saveStore(project, result.store, opened);
    return await use(result && { ...result, history, changed });
  } catch (error) {
    if (!(error instanceof DamagedStore) || force) throw error;
    return await withCurrent(workspace, { ...how, force: true }, use);
  } finally {
    closeStore(opened);
  }
}
