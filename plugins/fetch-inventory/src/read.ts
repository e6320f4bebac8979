// Reads one place. Whatever is wrong with a file becomes one warning, and the rest is still read.
import { readdirSync, type Stats } from 'node:fs';
import { posix } from 'node:path';
import { KeelsonError, type Text } from '@keelson/plugin-kit';
import { errnoOf } from '@keelson/protocol';
import { checksum, redact } from '@keelson/workspace';
import { absent, type Entry, type Found, type Reading, readingOf } from './entry.ts';
import { startOf, targetAt, textAt, warningFor } from './files.ts';
import type { Parse } from './formats/configs.ts';
import { declares, entryOf, type Layout } from './formats/layouts.ts';
import { messages } from './messages.ts';
import { type Stamps, stampOf } from './stamps.ts';
import type { Place } from './where/places.ts';

/** Nearly all frontmatter ends within the first. */
const [SHORT_HEAD_BYTES, HEAD_BYTES] = [2 * 1024, 32 * 1024];
const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 6;
const LONGEST_NAME = 120;
const LONGEST_DESCRIPTION = 1_024;
const NEVER_ENTERED = /^(?:\.(?!system$|curated$)|node_modules$|__pycache__$)/;
/** Trouble that may pass with no file changing. */
const PASSING = ['EMFILE', 'ENFILE', 'EIO', 'EBUSY', 'EAGAIN', 'ETIMEDOUT', 'EPERM'];

/** Redacted before it is cut, as half a secret is no longer recognised. Control characters could drive a terminal. */
const clean = (text: string, limit: number): string =>
  redact(text.slice(0, limit * 2))
    .replace(/[^ -~\xa0-\uffff]+/g, ' ')
    .slice(0, limit)
    .trim();

export function capabilityOf(entry: Entry, place: Pick<Place, 'host' | 'scope' | 'plugin'>, path: string): Found {
  const { host, scope, plugin } = place;
  const found: Found = { name: clean(entry.name, LONGEST_NAME), kind: entry.kind, host, scope, path };
  if (entry.description) found.description = clean(entry.description, LONGEST_DESCRIPTION);
  if (plugin) found.plugin = clean(plugin.name, LONGEST_NAME);
  if (entry.bytes !== undefined) found.bytes = entry.bytes;
  if (entry.needs) found.needs = { ...entry.needs, folder: plugin?.folder };
  return found;
}

export async function readFile(place: Place, parse: Parse): Promise<Reading> {
  try {
    const text = textAt(place.path, place.shown);
    if (text === undefined) return absent();
    return readingOf((await parse(text, place.shown)).map((entry) => capabilityOf(entry, place, place.shown)));
  } catch (error) {
    return readingOf([], [warningFor(error, place.path, place.shown)]);
  }
}

/** Markdown says what it is in its first lines. TOML parses only as a whole. */
function headOf(path: string, shown: string, size: number): { text: string; whole: boolean } {
  if (/\.toml$/i.test(path)) return { text: textAt(path, shown) ?? '', whole: true };
  const short = startOf(path, Math.min(size, SHORT_HEAD_BYTES));
  if (size <= SHORT_HEAD_BYTES) return { text: short, whole: true };
  if (short.indexOf('\n---', 4) > 0) return { text: short, whole: false };
  return { text: startOf(path, Math.min(size, HEAD_BYTES)), whole: size <= HEAD_BYTES };
}

interface Walk {
  /** The files that declare a capability, with their sizes. */
  members: [inside: string, size: number][];
  stamps: Stamps;
  failures: [inside: string, error: unknown][];
}

function walk(place: Place, layout: Layout): Walk {
  const result: Walk = { members: [], stamps: { paths: [], values: [] }, failures: [] };
  const { paths, values } = result.stamps;
  const entered = new Set<string>();

  const enter = (inside: string, { dev, ino }: Stats, depth: number): void => {
    // A link may lead back to a folder that was read already.
    const identity = ino ? `${dev} ${ino}` : inside;
    if (entered.has(identity) || depth > MAX_DEPTH) return;
    entered.add(identity);
    const names = readdirSync(place.path + inside).sort();
    const marker = layout.marker && names.find((name) => layout.marker?.test(name));
    // The marker's own stamp shows all that matters, which halves the cost of checking a folder of skills.
    if (marker && inside) for (const list of [paths, values]) list.pop();
    for (const name of marker ? [marker] : names) {
      if (paths.length < MAX_ENTRIES && !NEVER_ENTERED.test(name)) visit(`${inside}/${name}`, depth + 1);
    }
  };

  const visit = (inside: string, depth: number): void => {
    const at = paths.push(inside) - 1;
    values.push(-1);
    try {
      const stats = targetAt(place.path + inside);
      values[at] = stampOf(stats);
      if (stats?.isDirectory()) {
        enter(inside, stats, depth);
        return;
      }
      // The place itself may be one file, which a plugin's manifest names.
      if ((!inside && !stats) || !declares(layout, posix.basename(place.shown + inside))) return;
      const file = place.shown + inside;
      if (!stats) throw new KeelsonError(messages.brokenLink({ file }));
      if (!stats.isFile()) throw new KeelsonError(messages.notFile({ file }));
      result.members.push([inside, stats.size]);
    } catch (error) {
      result.failures.push([inside, error]);
    }
  };
  visit('', 0);
  return result;
}

/** `stamps` is undefined when the reading should not be kept. */
export async function readFolder(place: Place, layout: Layout): Promise<{ reading: Reading; stamps?: Stamps }> {
  const { members, stamps, failures } = walk(place, layout);
  if (stamps.values[0] === 0) return { reading: absent() };
  const found: Found[] = [];
  for (const [inside, bytes] of members) {
    const shown = place.shown + inside;
    const read = () => headOf(place.path + inside, shown, bytes);
    try {
      const entry = await entryOf(layout, { inside: inside.slice(1) || posix.basename(shown), shown, read });
      found.push(capabilityOf({ ...entry, bytes }, place, shown));
    } catch (error) {
      failures.push([inside, error]);
    }
  }
  // Every link of a loop fails, and one warning is enough for it.
  const loop = failures.find(([, error]) => errnoOf(error) === 'ELOOP');
  const warnings: Text[] = failures
    .filter((failure) => failure === loop || errnoOf(failure[1]) !== 'ELOOP')
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([inside, error]) => warningFor(error, place.path + inside, place.shown + inside));
  if (stamps.paths.length >= MAX_ENTRIES) warnings.push(messages.tooMany({ file: place.shown, count: MAX_ENTRIES }));
  const reading = { ...readingOf(found, warnings), revision: checksum(stamps.values.join()) };
  return { reading, stamps: failures.some(([, error]) => PASSING.includes(errnoOf(error) ?? '')) ? undefined : stamps };
}
