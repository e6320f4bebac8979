// Which files the agent has seen, and whether they are still as it saw them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunState } from '@keelson/plugin-kit';
import { checksum } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { statOf } from './places.ts';
import { GATES, type Updates } from './records.ts';

/** `wrote` is the file's time, when the agent wrote it. `blind`: a command of its own wrote a file that it had not read. */
type Seen = { print: string; wrote?: number; blind?: true };

/** Every hook reads a run's state, so that holds only the latest. The rest are found in the log. */
const KEPT = 100;
const EARLIER_RUNS = 100;
const MAX_HASHED_BYTES = 512 * 1024;
/** An editor or another hook formats a file within moments of the agent's write. */
const FORMATTER_MS = 10_000;

const keyOf = (path: string): `seen ${string}` => `seen ${path}`;

/** Ignores what formatters change: white space, quotes, commas and semicolons. Undefined when there is no file. */
function printOf(file: string): { print: string; time: number } | undefined {
  const found = statOf(file);
  if (!found?.isFile()) return undefined;
  const time = Math.round(found.mtimeMs);
  try {
    if (found.size > MAX_HASHED_BYTES) return { print: `${found.size} ${time}`, time };
    return { print: checksum(readFileSync(file, 'latin1').replace(/[ \t\r\n'",;]+/g, '')).toString(36), time };
  } catch {
    return undefined;
  }
}

const seenIn = (state: Readonly<RunState>, path: string): Seen | undefined =>
  state.records[GATES]?.[keyOf(path)] as Seen | undefined;

/** `found` are the written files that the call did not name, so that the gates could not ask for a read first. */
export function remember(context: Gates, read: string[], written: string[] = [], found: string[] = []): Updates {
  const { run, project } = context;
  const isBlind = (path: string): true | undefined => {
    const seen =
      found.includes(path) && !read.includes(path)
        ? (seenIn(run.state, path) ?? inEarlierRuns(context, path))
        : { blind: undefined };
    return seen ? seen.blind : true;
  };
  const updates: Updates = {};
  for (const path of new Set([...read, ...written].slice(-KEPT))) {
    const now = printOf(join(project.root, path));
    if (now && written.includes(path))
      updates[keyOf(path)] = { print: now.print, wrote: now.time, blind: isBlind(path) };
    else if (now && now.print !== seenIn(run.state, path)?.print) updates[keyOf(path)] = { print: now.print };
  }
  const older = Object.keys(run.state.records[GATES] ?? {}).filter(
    (key) => key.startsWith('seen ') && !(key in updates),
  );
  const excess = older.length + Object.keys(updates).length - KEPT;
  for (const key of older.slice(0, Math.max(excess, 0))) updates[key as `seen ${string}`] = null;
  return updates;
}

/** A read counts for the whole session, since the agent's context outlives a run. */
function inEarlierRuns({ run }: Gates, path: string): Seen | undefined {
  let runs = 0;
  for (const earlier of run.earlier()) {
    const seen = seenIn(earlier, path);
    if (seen || ++runs >= EARLIER_RUNS) return seen;
  }
  return undefined;
}

function inLog({ run }: Gates, path: string): Seen | undefined {
  if (Object.keys(run.state.records[GATES] ?? {}).length < KEPT) return undefined;
  const values = run
    .entries()
    .map((entry) => entry.type === 'records' && entry.plugin === GATES && entry.values[keyOf(path)]);
  return values.findLast(Boolean) as Seen | undefined;
}

const lastSeen = (context: Gates, path: string): Seen | undefined =>
  seenIn(context.run.state, path) ?? inLog(context, path) ?? inEarlierRuns(context, path);

export function knowledgeOf(context: Gates, path: string): 'current' | 'stale' | 'unread' {
  const [seen, now] = [lastSeen(context, path), printOf(join(context.project.root, path))];
  if (!now || now.print === seen?.print) return 'current';
  if (!seen) return 'unread';
  return seen.wrote !== undefined && Math.abs(now.time - seen.wrote) < FORMATTER_MS ? 'current' : 'stale';
}

/** Null when the run's state no longer says. */
export function wasReadFirst({ run }: Gates, path: string): boolean | null {
  const seen = seenIn(run.state, path);
  return seen ? !seen.blind : null;
}

/** The file is just as another session's agent wrote it. */
export function writtenBy(other: Readonly<RunState>, root: string, path: string): boolean {
  const seen = seenIn(other, path);
  return seen?.wrote !== undefined && seen.print === printOf(join(root, path))?.print;
}
