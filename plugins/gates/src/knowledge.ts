// Which files the agent has seen, and whether they are still as it saw them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunState } from '@keelson/contracts/kernel';
import type { Entry } from '@keelson/protocol';
import { checksum, entryAt } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { GATES, type Updates } from './records.ts';

type Seen = {
  print: string;
  /** The file's time, when the agent wrote it. */
  wrote?: number;
  /** A command of the agent's wrote it unread. */
  blind?: true;
  /** It also holds what someone else wrote after the run began. */
  mixed?: true;
};

/** `found` are those that a call did not name, so that the gates could not ask for a read first. */
type Written = { named: string[]; found: string[]; mixed: string[] };

/** Every hook reads a run's state, so that holds only the latest. The rest are found in the log. */
const KEPT = 100;
const EARLIER_RUNS = 100;
const MAX_FORMATTED_BYTES = 512 * 1024;
const MAX_HASHED_BYTES = 8 * 1024 * 1024;
/** An editor or another hook formats a file within moments of the agent's write. */
const FORMATTER_MS = 10_000;

const keyOf = (path: string): `seen ${string}` => `seen ${path}`;

/** Ignores what formatters change: white space, quotes, commas and semicolons. Undefined when there is no file. */
function printOf(file: string): { print: string; time: number } | undefined {
  const found = entryAt(file);
  if (!found?.isFile()) return undefined;
  const time = Math.round(found.mtimeMs);
  try {
    if (found.size > MAX_HASHED_BYTES) return { print: `${found.size} ${time}`, time };
    const text = readFileSync(file, 'latin1');
    const gist = found.size > MAX_FORMATTED_BYTES ? text : text.replace(/[ \t\r\n'",;]+/g, '');
    return { print: checksum(gist).toString(36), time };
  } catch {
    return undefined;
  }
}

const seenIn = (state: Readonly<RunState>, path: string): Seen | undefined =>
  state.records[GATES]?.[keyOf(path)] as Seen | undefined;

export function remember(
  context: Gates,
  read: string[],
  written: Written = { named: [], found: [], mixed: [] },
): Updates {
  const { run, project } = context;
  const { named, found, mixed } = written;
  const updates: Updates = {};
  for (const path of new Set([...read, ...named, ...found].slice(-KEPT))) {
    const [now, before] = [printOf(join(project.root, path)), seenIn(run.state, path)];
    if (!now) continue;
    const { print, time: wrote } = now;
    if (named.includes(path)) updates[keyOf(path)] = { print, wrote, mixed: mixed.includes(path) || undefined };
    else if (found.includes(path)) {
      const known = read.includes(path) ? { print } : (before ?? inEarlierRuns(context, path));
      updates[keyOf(path)] = {
        print,
        wrote,
        blind: !known || known.blind,
        mixed: mixed.includes(path) || before?.mixed,
      };
    } else if (print !== before?.print) updates[keyOf(path)] = { print };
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

const sightings = (entries: Entry[], path: string): Seen[] =>
  entries.flatMap(
    (entry) => (entry.type === 'records' && entry.plugin === GATES && (entry.values[keyOf(path)] as Seen)) || [],
  );

function inLog({ run }: Gates, path: string): Seen | undefined {
  if (Object.keys(run.state.records[GATES] ?? {}).length < KEPT) return undefined;
  return sightings(run.entries(), path).at(-1);
}

/** The latest first. */
export function runsOfSession({ run }: Gates): Readonly<RunState>[] {
  const states = [run.state];
  for (const earlier of run.earlier()) if (states.push(earlier) > EARLIER_RUNS) break;
  return states;
}

/** The file is as the agent has seen it at some time in the session, if not as it last did. */
export function looksFamiliar(context: Gates, path: string): boolean {
  const now = printOf(join(context.project.root, path));
  return runsOfSession(context).some(
    (state) =>
      seenIn(state, path) && sightings(context.run.entries(state.id), path).some(({ print }) => print === now?.print),
  );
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

/** The file is just as that run's agent wrote it. */
export function writtenBy(state: Readonly<RunState>, root: string, path: string): boolean {
  const seen = seenIn(state, path);
  return seen?.wrote !== undefined && seen.print === printOf(join(root, path))?.print;
}

/** All that has been done to the file since the run began was done by its agent. A deleted file holds nobody's work. */
export const onlyAgents = (state: Readonly<RunState>, root: string, path: string): boolean =>
  !entryAt(join(root, path)) || (writtenBy(state, root, path) && !seenIn(state, path)?.mixed);

/** Asked before a write: whether the file holds a change from this run's time that is not the agent's. */
export function holdsOthersWork({ run: { state }, project: { root } }: Gates, path: string): boolean {
  const changed = (entryAt(join(root, path))?.ctimeMs ?? 0) >= Date.parse(state.openedAt);
  return changed && !onlyAgents(state, root, path);
}
