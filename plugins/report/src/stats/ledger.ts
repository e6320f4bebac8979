// Every run's tally in one file, so that `stats` reads only the logs that have grown, and a pruned run still counts.
import { appendFileSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@keelson/workspace';
import { type Tally, tallyOf } from './tally.ts';

const VERSION = 1;

/** Lines are only ever added, so two writers lose nothing. A run's last line counts. */
const ledgerFile = (runs: string): string => join(runs, '..', 'tallies.jsonl');

export interface StoredRun {
  id: string;
  bytes: number;
  changedMs: number;
}

/** Oldest first. `runs` is the folder that holds them. */
export const runsIn = (runs: string): StoredRun[] =>
  (existsSync(runs) ? readdirSync(runs) : []).sort().flatMap((id) => {
    const log = /^\d/.test(id) ? statSync(`${runs}/${id}/log.jsonl`, { throwIfNoEntry: false }) : undefined;
    return log ? { id, bytes: log.size, changedMs: log.mtimeMs } : [];
  });

function readLedger(runs: string): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const line of readText(ledgerFile(runs))?.split('\n') ?? []) {
    try {
      const tally = line.startsWith(`{"v":${VERSION},`) && JSON.parse(line);
      if (tally) tallies.set(tally.id, tally);
    } catch {
      // Torn by a kill. If the run is still here, it is read again.
    }
  }
  return tallies;
}

export function record(runs: string, tallies: Tally[]): void {
  if (tallies.length > 0)
    appendFileSync(
      ledgerFile(runs),
      `${tallies.map((tally) => `\n${JSON.stringify({ v: VERSION, ...tally })}`).join('')}\n`,
    );
}

export function allTallies(runs: string): Tally[] {
  const tallies = readLedger(runs);
  const fresh = runsIn(runs)
    .filter(({ id, bytes }) => tallies.get(id)?.bytes !== bytes)
    .flatMap(({ id }) => (existsSync(join(runs, id)) ? tallyOf(join(runs, id), id) : []));
  try {
    record(runs, fresh);
  } catch {
    // A folder that cannot be written only makes the next reading as slow as this one.
  }
  for (const tally of fresh) tallies.set(tally.id, tally);
  return [...tallies.values()];
}
