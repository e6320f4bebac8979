// Opens a store, and decides what each of SQLite's failures comes to.
import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, KeelsonError, textOf } from '@keelson/plugin-kit';
import { isKeelsonError, type Message } from '@keelson/protocol';
import { driver } from './driver.ts';
import { anchor, findStore, type StoreFile, startStore, storeFolder } from './location.ts';
import { messages } from './messages.ts';
import { NewerStore, Store } from './store.ts';

export interface Access {
  root: string;
  /** The default is the project's general store. */
  discipline?: string;
  /** Hears that a damaged store was set aside. */
  warn(warning: Message): void;
  /** How long to wait for another process's write. */
  patienceMs?: number;
}

const PATIENCE_MS = 20_000;
const SQLITE = { busy: 5, corrupt: 11, notADatabase: 26 };

/** libsql lets go of a file only at garbage collection, so a process keeps one connection to each and uses it again. */
const kept = new Map<string, { inode: bigint; store: Store }>();

// `process.exit` closes no connection, and a log that is never emptied grows and slows every later start.
process.once('exit', () => {
  for (const { store } of kept.values()) store.settle();
});

function disconnect(path = ''): void {
  kept.get(path)?.store.close();
  kept.delete(path);
}

async function connect({ path }: StoreFile, timeout: number): Promise<Store> {
  const Database = await driver();
  // A file that was deleted or replaced under a long-lived server must not take its writes.
  const inode = statSync(path, { bigint: true }).ino;
  const known = kept.get(path);
  if (known?.inode === inode) return known.store;
  disconnect(path);
  const store = new Store(new Database(path, { timeout }));
  kept.set(path, { inode, store });
  return store;
}

/** The low byte of an extended result code is its kind. */
const kindOf = (error: unknown): number => ((error as { rawCode?: number }).rawCode ?? 0) & 0xff;

const isDamage = (error: unknown): boolean => [SQLITE.corrupt, SQLITE.notADatabase].includes(kindOf(error));

/** Runs `work` on the project's store, which is made if there is none. */
export async function withStore<Result>(access: Access, work: (store: Store) => Result): Promise<Result> {
  const { root, discipline, warn, patienceMs = PATIENCE_MS } = access;
  const shown = (path: string): string => relative(root, path).replaceAll(sep, '/');
  const deadline = Date.now() + patienceMs;
  let file: StoreFile | undefined;
  let damaged: StoreFile | undefined;
  for (;;) {
    try {
      file = damaged
        ? startStore(root, discipline, damaged)
        : (findStore(root, discipline) ?? startStore(root, discipline));
      const store = await connect(file, patienceMs);
      store.setUp();
      anchor(root, file);
      return work(store);
    } catch (error) {
      disconnect(file?.path);
      const busy = kindOf(error) === SQLITE.busy;
      if (file && !damaged && isDamage(error)) {
        damaged = file;
        warn(messages.setAside({ file: shown(file.path), cause: causeOf(error) }));
      } else if (busy && Date.now() < deadline) {
        // SQLite does not wait where waiting could deadlock, as when two processes set up one new store.
        await sleep(10 + Math.random() * 40);
      } else throw explained(error, shown(file?.path ?? storeFolder(root)), busy);
    }
  }
}

/** Another project's store is never made or set aside from here. One that cannot be read is passed over. */
export async function withForeignStore<Result>(
  access: Access,
  read: (store: Store) => Result,
): Promise<Result | undefined> {
  const file = findStore(access.root, access.discipline);
  try {
    const store = file && (await connect(file, access.patienceMs ?? PATIENCE_MS));
    return store?.isEmpty() === false ? read(store) : undefined;
  } catch (error) {
    disconnect(file?.path);
    access.warn(messages.foreignUnread({ folder: access.root, cause: causeOf(error) }));
    return undefined;
  }
}

function explained(error: unknown, file: string, busy: boolean): KeelsonError {
  if (isKeelsonError(error)) return error;
  if (error instanceof NewerStore) return new KeelsonError(messages.newerStore({ file, version: error.version }));
  const fix = textOf(busy ? messages.fixBusy() : messages.fixAccess());
  return new KeelsonError(messages.unusableStore({ file, cause: causeOf(error), fix }));
}
