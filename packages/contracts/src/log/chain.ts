// The log's format: JSON Lines, each ending in a hash of the hash before it and its own bytes up to that field.
// A line leaves out what a reader can supply: the hash before, and the usual parts of a packet's id, origin and status.
import { defineMessages, type Entry, type Fact, KeelsonError, LOG_VERSION, type Text } from '@keelson/protocol';
import { redactedJson, sha256 } from '@keelson/workspace';

const messages = defineMessages('kernel', {
  newerLog: '{file} has log format {version}, which is newer than this Keelson reads. Update Keelson.',
  lineAltered: 'the line does not match its hash',
  chainBroken: 'the line does not follow from the one before',
  logCutShort: 'the log ends here, but it was longer',
});

/** The last entry of a log. */
export interface Head {
  seq: number;
  hash: string;
}

export const EMPTY: Head = { seq: 0, hash: '' };
export const NEWLINE = 0x0a;

export const endingOf = (hash: string): string => `,"hash":"${hash}"}\n`;

/** 128 bits, in base64url. */
const HASH_DIGITS = 22;
const BUILT_IN = /^keelson\.dev\/(\w+)\/v1$/;
const USUAL = { origin: 'derived', status: 'present' } as const;

/** These fields hold names that Keelson or the host gave, and never anybody's text. */
const NAMES = new Set(['at', 'type', 'action', 'id', 'tool', 'kind', 'outcome', 'plugin', 'stage', 'status']);

const chained = (before: string, bytes: Buffer): string =>
  Buffer.from(sha256(Buffer.concat([Buffer.from(before), bytes])), 'hex').toString('base64url', 0, 16);

/** The hash that a line should end in. One of format 1 spells out the hash before it, and keeps the whole digest. */
function hashOf(line: Buffer, before: string): string {
  const upToHash = (digits: number): Buffer => line.subarray(0, -endingOf('0'.repeat(digits)).length);
  if (line.toString('latin1', 0, 7) === '{"v":1,') return sha256(upToHash(64));
  return chained(before, upToHash(HASH_DIGITS));
}

function withoutUsual(fact: Fact): object {
  if (fact.type !== 'packet') return fact;
  const { type, origin, status, ...rest } = fact.packet;
  const packet = BUILT_IN.exec(type)?.[1] ?? type;
  return { packet, ...rest, ...(origin !== USUAL.origin && { origin }), ...(status !== USUAL.status && { status }) };
}

function withUsual({ v, seq, at, hash, packet: name, ...rest }: { packet: string } & Omit<Entry, 'type'>): Entry {
  const type = name.includes('/') ? name : `keelson.dev/${name}/v1`;
  return { v, seq, at, type: 'packet', packet: { type, ...USUAL, ...rest }, hash } as unknown as Entry;
}

/** Secrets are left out of the line. The entry keeps them, so that this process can still run a command that holds one. */
export function seal(fact: Fact, after: Head, now: number): { entry: Entry; line: string } {
  const link = { v: LOG_VERSION, seq: after.seq + 1, at: new Date(now).toISOString() };
  const fields = Object.entries({ ...link, ...withoutUsual(fact) }).filter(([, value]) => value !== undefined);
  const start = `{${fields.map(([key, value]) => `"${key}":${(NAMES.has(key) ? JSON.stringify : redactedJson)(value)}`)}`;
  const hash = chained(after.hash, Buffer.from(start));
  return { entry: { ...link, ...fact, prev: after.hash, hash }, line: start + endingOf(hash) };
}

/** The log with each line edited, and its chain made again. A line that did not match its hash still does not. */
export function rewritten(log: string, edit: (line: string) => string): string {
  const lines = log.split(/(?<=\n)/);
  const edited = lines.map((line) => line.replace(/^[^\n]+/, edit));
  if (edited.every((line, at) => line === lines[at])) return log;
  let [was, is] = ['', ''];
  return lines
    .map((line, at) => {
      const [old, fresh = line] = [hashOf(Buffer.from(line), was), edited[at]];
      if (!line.endsWith(endingOf(old))) {
        was = is = parseLine(line)?.hash ?? was;
        return fresh;
      }
      const linked = fresh.replace(`"prev":"${was}"`, `"prev":"${is}"`);
      [was, is] = [old, hashOf(Buffer.from(linked), is)];
      return linked.slice(0, -endingOf(old).length) + endingOf(is);
    })
    .join('');
}

/** Skips a damaged line, so that the run still opens. `findDamage` is what reports it. */
export function parseLines(text: string, file: string): Entry[] {
  let prev = '';
  return text.split('\n').flatMap((line) => {
    const entry = parseLine(line);
    if (!entry) return [];
    if (entry.v > LOG_VERSION) throw new KeelsonError(messages.newerLog({ file, version: entry.v }));
    entry.prev ??= prev;
    prev = entry.hash;
    return entry;
  });
}

/** Undefined for a torn or damaged line. The entry lacks `prev`. */
export function parseLine(line: string): Entry | undefined {
  try {
    const entry = line === '' ? undefined : JSON.parse(line);
    if (typeof entry?.seq !== 'number' || typeof entry.hash !== 'string') return undefined;
    return typeof entry.packet === 'string' ? withUsual(entry) : entry;
  } catch {
    return undefined;
  }
}

/** `known` is an entry that the log is known to have reached, which shows up a log that was cut short. */
export function findDamage(log: Buffer, known: Head = EMPTY): { entries: number; line?: number; problem?: Text } {
  let head = EMPTY;
  const damaged = (problem: Text) => ({ entries: head.seq, line: head.seq + 1, problem });
  for (let start = 0; start < log.length; ) {
    const end = log.indexOf(NEWLINE, start) + 1;
    const line = log.subarray(start, end || log.length);
    const hash = hashOf(line, head.hash);
    const ending = line.subarray(-endingOf(hash).length).toString();
    // A write that was cut off leaves the start of a line. A whole line whose newline became something else is damage.
    if (end === 0 && ending.slice(0, -1) !== endingOf(hash).slice(0, -1)) break;
    const entry = parseLine(line.toString());
    const follows = entry?.seq === head.seq + 1 && (entry.prev ?? head.hash) === head.hash;
    if (entry && !follows) return damaged(messages.chainBroken());
    if (!entry || ending !== endingOf(hash)) return damaged(messages.lineAltered());
    if (entry.seq === known.seq && hash !== known.hash) return damaged(messages.chainBroken());
    head = { seq: entry.seq, hash };
    start = end;
  }
  return head.seq < Math.max(known.seq, 1) ? damaged(messages.logCutShort()) : { entries: head.seq };
}
