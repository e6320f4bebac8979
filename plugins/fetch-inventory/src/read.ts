// Reads one place. Whatever is wrong with a file becomes one warning, and the rest is still read.
import { closeSync, openSync, readdirSync, readSync, type Stats, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errnoOf, isKeelsonError, KeelsonError } from '@keelson/plugin-kit';
import { decodeText, readText, redact } from '@keelson/workspace';
import type { Parse } from './configs.ts';
import { absent, type Entry, type Found, type Reading, readingOf } from './entry.ts';
import { declares, entryOf, type Layout } from './layouts.ts';
import { messages } from './messages.ts';
import type { Place } from './places.ts';

const MAX_FILE_MEGABYTES = 20;
const HEAD_BYTES = 32 * 1024;
const MAX_ENTRIES = 10_000;
const MAX_DEPTH = 5;
const LONGEST_NAME = 120;
const LONGEST_DESCRIPTION = 1_024;
const NEVER_ENTERED = /^(?:\.(?!system$)|node_modules$|__pycache__$)/;

/** For every path that a reading depends on, from the place's folder: how it stood. */
export type Stamps = [inside: string, stamp: string][];

const stampOf = (stats: Stats | undefined): string => (stats ? `${stats.ctimeMs} ${stats.size}` : '');

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errnoOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function unchanged(folder: string, stamps: Stamps): boolean {
  try {
    return stamps.every(([inside, stamp]) => stampOf(statOf(`${folder}/${inside}`)) === stamp);
  } catch {
    return false;
  }
}

export function warningFor(error: unknown, file: string): string {
  if (isKeelsonError(error)) return error.message;
  return messages.unreadable({ file, cause: errnoOf(error) ?? 'unexpected content' }).text;
}

/** Redacted before it is cut, as half a secret is no longer recognised. Control characters could drive a terminal. */
const clean = (text: string, limit: number): string =>
  redact(text.slice(0, limit * 2))
    .replace(/[^ -~\xa0-\uffff]+/g, ' ')
    .slice(0, limit)
    .trim();

export function capabilityOf(entry: Entry, { host, scope }: Pick<Place, 'host' | 'scope'>, path: string): Found {
  const description = clean(entry.description ?? '', LONGEST_DESCRIPTION) || undefined;
  return {
    name: clean(entry.name, LONGEST_NAME),
    kind: entry.kind,
    host,
    scope,
    path,
    description,
    needs: entry.needs,
  };
}

/** Undefined when there is no such file. */
export function textAt(path: string, file: string): string | undefined {
  const stats = statOf(path);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new KeelsonError(messages.notFile({ file }));
  if (stats.size > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw new KeelsonError(messages.tooLarge({ file, megabytes: MAX_FILE_MEGABYTES }));
  }
  return readText(path);
}

export async function readFile(place: Place, parse: Parse): Promise<Reading> {
  try {
    const text = textAt(place.path, place.shown);
    if (text === undefined) return absent();
    const found = (await parse(text, place.shown)).map((entry) => capabilityOf(entry, place, place.shown));
    return readingOf(found, []);
  } catch (error) {
    return readingOf([], [warningFor(error, place.shown)]);
  }
}

/** Markdown says what it is in its first lines. TOML parses only as a whole. */
function startOf(path: string, shown: string, size: number): { text: string; whole: boolean } {
  if (/\.toml$/i.test(path)) return { text: textAt(path, shown) ?? '', whole: true };
  const bytes = Buffer.allocUnsafe(Math.min(size, HEAD_BYTES));
  const file = openSync(path, 'r');
  try {
    return { text: decodeText(bytes.subarray(0, readSync(file, bytes))), whole: size <= HEAD_BYTES };
  } finally {
    closeSync(file);
  }
}

/** `stamps` is undefined when the reading met trouble that could pass with no file changing. */
export async function readFolder(place: Place, layout: Layout): Promise<{ reading: Reading; stamps?: Stamps }> {
  const [found, warnings, stamps]: [Found[], string[], Stamps] = [[], [], []];
  const entered = new Set<string>();
  let settled = true;

  const visit = async (inside: string, depth: number): Promise<void> => {
    const [path, shown] = [join(place.path, inside), inside ? `${place.shown}/${inside}` : place.shown];
    try {
      const stats = statOf(path);
      stamps.push([inside, stampOf(stats)]);
      if (stats?.isDirectory()) {
        for (const name of membersOf(path, stats, depth)) {
          if (stamps.length < MAX_ENTRIES) await visit(inside ? `${inside}/${name}` : name, depth + 1);
        }
      } else if (inside && declares(layout, basename(path))) {
        if (!stats) throw new KeelsonError(messages.unreadable({ file: shown, cause: 'a broken link' }));
        if (!stats.isFile()) throw new KeelsonError(messages.notFile({ file: shown }));
        const entry = await entryOf(layout, { inside, shown, read: () => startOf(path, shown, stats.size) });
        found.push(capabilityOf(entry, place, shown));
      }
    } catch (error) {
      if (!isKeelsonError(error)) settled = false;
      warnings.push(warningFor(error, shown));
    }
  };

  const membersOf = (path: string, { dev, ino }: Stats, depth: number): string[] => {
    // A link may lead back to a folder that was read already.
    const identity = ino ? `${dev} ${ino}` : path;
    if (entered.has(identity) || depth > MAX_DEPTH) return [];
    entered.add(identity);
    const names = readdirSync(path).sort();
    const marker = names.find((name) => layout.marker?.test(name));
    return marker ? [marker] : names.filter((name) => !NEVER_ENTERED.test(name));
  };

  await visit('', 0);
  if (stamps[0]?.[1] === '') return { reading: absent() };
  if (stamps.length >= MAX_ENTRIES) warnings.push(messages.tooMany({ file: place.shown, count: MAX_ENTRIES }).text);
  return { reading: readingOf(found, warnings), stamps: settled ? stamps : undefined };
}
