// Opens a store, and decides what each of SQLite's failures comes to.
import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, isKeelsonError, KeelsonError, type Message, textOf } from '@keelson/plugin-kit';
import { findStore, type StoreFile, startStore, storeFolder } from './location.ts';
import { messages } from './messages.ts';
import { NewerStore, Store } from './store.ts';

export interface Access {
  root: string;
  /** Hears that a damaged store was set aside. */
  warn(warning: Message): void;
  /** How long to wait for another process's write. */
  patienceMs?: number;
}

const PATIENCE_MS = 20_000;
const SQLITE = { busy: 5, corrupt: 11, notADatabase: 26 };

/** libsql lets go of a file only at garbage collection, so a process keeps one connection and uses it again. */
let kept: { path: string; inode: bigint; store: Store } | undefined;

// `process.exit` closes no connection, and a log that is never emptied grows and slows every later start.
process.once('exit', () => kept?.store.settle());

function disconnect(): void {
  kept?.store.close();
  kept = undefined;
}

async function driver() {
  try {
    return (await import('libsql')).default;
  } catch (error) {
    throw new KeelsonError(messages.noSqlite({ cause: causeOf(error).split('\n')[0] ?? '' }));
  }
}

async function using<Result>({ path }: StoreFile, timeout: number, work: (store: Store) => Result): Promise<Result> {
  const Database = await driver();
  // A file that was deleted or replaced under a long-lived server must not take its writes.
  const inode = statSync(path, { bigint: true }).ino;
  if (kept?.path !== path || kept.inode !== inode) {
    disconnect();
    kept = { path, inode, store: new Store(new Database(path, { timeout })) };
  }
  kept.store.migrate();
  return work(kept.store);
}

/** The low byte of an extended result code is its kind. */
const kindOf = (error: unknown): number => ((error as { rawCode?: number }).rawCode ?? 0) & 0xff;

const isDamage = (error: unknown): boolean => [SQLITE.corrupt, SQLITE.notADatabase].includes(kindOf(error));

/** Runs `work` on the project's store, which is made if there is none. */
export async function withStore<Result>(access: Access, work: (store: Store) => Result): Promise<Result> {
  const { root, warn, patienceMs = PATIENCE_MS } = access;
  const shown = (path: string): string => relative(root, path).replaceAll(sep, '/');
  const deadline = Date.now() + patienceMs;
  let file: StoreFile | undefined;
  let damaged: StoreFile | undefined;
  for (;;) {
    try {
      file = damaged ? startStore(root, damaged) : (findStore(root) ?? startStore(root));
      return await using(file, patienceMs, work);
    } catch (error) {
      disconnect();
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

function explained(error: unknown, file: string, busy: boolean): KeelsonError {
  if (isKeelsonError(error)) return error;
  if (error instanceof NewerStore) return new KeelsonError(messages.newerStore({ file, version: error.version }));
  const fix = textOf(busy ? messages.fixBusy() : messages.fixAccess());
  return new KeelsonError(messages.unusableStore({ file, cause: causeOf(error), fix }));
}
