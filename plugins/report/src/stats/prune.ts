// Removes runs that are old, or for which there is no room. Their tallies and receipts stay.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Context } from '@keelson/plugin-kit';
import {
  bytesOf,
  type FileOnDisk,
  filesUnder,
  freeBytes,
  readText,
  SHARE_OF_FREE_SPACE,
  StoredObjects,
} from '@keelson/workspace';
import type { Options } from '../options.ts';
import { DAY_MS, HOUR_MS, MEGABYTE } from './due.ts';
import { record, runsIn, type StoredRun } from './ledger.ts';
import { tallyOf } from './tally.ts';

export interface Pruned {
  removed: number;
  kept: number;
  bytes: number;
}

/** Making more room than is needed keeps the next few turns from pruning again. */
const FULL_AFTER_PRUNING = 0.75;
/** A hook names a tree in its log within moments of storing it. */
const JUST_STORED_MS = 10_000;

function remove(files: FileOnDisk[]): number {
  for (const { path } of files) rmSync(path, { force: true });
  return bytesOf(files);
}

/** How much the state takes, memories aside, and how much it may. */
export function roomOf(runs: string, { maxMegabytes }: Options): { used: number; cap: number } {
  const state = join(runs, '..', '..');
  const used = bytesOf(filesUnder(state).filter(({ path }) => !path.startsWith(join(state, 'memory') + sep)));
  return { used, cap: Math.min(maxMegabytes * MEGABYTE, (freeBytes(state) + used) * SHARE_OF_FREE_SPACE) };
}

interface Holding extends StoredRun {
  folder: string;
  /** The stored objects that it names. */
  names: string[];
}

/** The oldest runs, as many as must go. The last to change a file stays, so that it can be rolled back. */
function crowdedOut(oldestFirst: Holding[], { used, cap }: ReturnType<typeof roomOf>, objects: StoredObjects) {
  if (used <= cap) return [];
  const last = oldestFirst.findLast(({ folder, names }) => names.length > 0 || existsSync(join(folder, 'writes')));
  const others = oldestFirst.slice(0, -1).filter((run) => run !== last);
  const staying = oldestFirst.filter((run) => run === last || run === oldestFirst.at(-1));
  const shares = objects.bytesAddedBy([...others, ...staying].map(({ names }) => names).reverse()).reverse();
  let excess = used - cap * FULL_AFTER_PRUNING;
  return others.filter(({ folder }, at) => {
    if (excess <= 0) return false;
    excess -= bytesOf(filesUnder(folder)) + (shares[at] ?? 0);
    return true;
  });
}

/** Returns the bytes freed, or undefined for a run that is still at work. */
function removeRun(runs: string, { id, folder, changedMs }: Holding, now: number): number | undefined {
  const tally = tallyOf(folder, id);
  if (tally.verdict === 'open' && changedMs > now - HOUR_MS) return undefined;
  record(runs, [tally]);
  if (existsSync(join(folder, 'receipt.json'))) {
    mkdirSync(join(runs, '..', 'receipts'), { recursive: true });
    renameSync(join(folder, 'receipt.json'), join(runs, '..', 'receipts', `${id}.json`));
  }
  // The log goes last: while it is there, a kill leaves a run that the next call removes.
  const isLog = ({ path }: FileOnDisk): number => Number(path.endsWith('log.jsonl'));
  const bytes = remove(filesUnder(folder).sort((a, b) => isLog(a) - isLog(b)));
  rmSync(folder, { recursive: true, force: true });
  return bytes;
}

/** With `patienceMs`, it may leave runs for the next call. */
export function pruneRuns(
  runs: string,
  { options, workspace, now }: Context<Options>,
  { dryRun = false, patienceMs = Number.POSITIVE_INFINITY } = {},
): Pruned {
  const stored = runsIn(runs);
  if (stored.length === 0) return { removed: 0, kept: 0, bytes: 0 };
  const objects = new StoredObjects(workspace);
  const records = objects.bytes > 0 ? ['log.jsonl', 'writes/journal.jsonl'] : [];
  const all = stored.map((run): Holding => {
    const folder = join(runs, run.id);
    return { ...run, folder, names: records.flatMap((name) => objects.namedIn(readText(join(folder, name)) ?? '')) };
  });
  const before = now() - options.keepDays * DAY_MS;
  const old = all.slice(0, -options.keepRuns).filter(({ changedMs }) => changedMs < before);
  const going = new Set([...old, ...crowdedOut(all, roomOf(runs, options), objects)]);
  if (dryRun) return { removed: going.size, kept: all.length - going.size, bytes: 0 };

  const [gone, until] = [new Set<Holding>(), now() + patienceMs];
  let bytes = 0;
  for (const run of going) {
    const freed = now() > until ? undefined : removeRun(runs, run, now());
    if (freed !== undefined) gone.add(run);
    bytes += freed ?? 0;
  }
  const kept = all.filter((run) => !gone.has(run));
  const goneIds = new Set([...gone].map(({ id }) => id));
  const pointers = filesUnder(join(runs, '..', 'sessions')).filter(({ path }) => path.endsWith('.json'));
  bytes += remove(pointers.filter(({ path }) => goneIds.has(/"run":"(.*?)"/.exec(readText(path) ?? '')?.[1] ?? '')));
  if (objects.bytes > 0) {
    bytes += objects.collect(
      { kept: kept.flatMap(({ names }) => names), dropped: [...gone].flatMap(({ names }) => names) },
      {
        since: kept.reduce((first, { changedMs }) => Math.min(first, changedMs), now()) - DAY_MS,
        before: now() - HOUR_MS,
        droppedBefore: now() - JUST_STORED_MS,
      },
    );
  }
  return { removed: gone.size, kept: kept.length, bytes };
}
