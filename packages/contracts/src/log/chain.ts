// The log's format: JSON Lines, each ending in the hash of the bytes before that field.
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
const ENDING_BYTES = endingOf('0'.repeat(64)).length;

/** Secrets are left out of the line. The entry keeps them, so that this process can still run a command that holds one. */
export function seal(fact: Fact, after: Head, now: number): { entry: Entry; line: string } {
  const body = { v: LOG_VERSION, seq: after.seq + 1, at: new Date(now).toISOString(), ...fact, prev: after.hash };
  const start = redactedJson(body).slice(0, -1);
  const hash = sha256(start);
  return { entry: { ...body, hash }, line: start + endingOf(hash) };
}

/** Skips a damaged line, so that the run still opens. `findDamage` is what reports it. */
export function parseLines(text: string, file: string): Entry[] {
  return text.split('\n').flatMap((line) => {
    const entry = parseLine(line);
    if (entry && entry.v > LOG_VERSION) throw new KeelsonError(messages.newerLog({ file, version: entry.v }));
    return entry ? [entry] : [];
  });
}

function parseLine(line: string): Entry | undefined {
  try {
    const entry = line === '' ? undefined : JSON.parse(line);
    return typeof entry?.seq === 'number' && typeof entry.hash === 'string' ? entry : undefined;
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
    const hash = sha256(line.subarray(0, -ENDING_BYTES));
    const ending = line.subarray(-ENDING_BYTES).toString();
    // A write that was cut off leaves the start of a line. A whole line whose newline became something else is damage.
    if (end === 0 && ending.slice(0, -1) !== endingOf(hash).slice(0, -1)) break;
    if (ending !== endingOf(hash)) return damaged(messages.lineAltered());
    const entry = parseLine(line.toString());
    if (entry?.prev !== head.hash || entry.seq !== head.seq + 1) return damaged(messages.chainBroken());
    if (entry.seq === known.seq && hash !== known.hash) return damaged(messages.chainBroken());
    head = { seq: entry.seq, hash };
    start = end;
  }
  return head.seq < Math.max(known.seq, 1) ? damaged(messages.logCutShort()) : { entries: head.seq };
}
