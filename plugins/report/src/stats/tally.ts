// One run, reduced to what `stats` counts. It holds no words of the user's or the agent's, so it can outlive the run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lanesIn, totalUsage, type Usage } from '@keelson/contracts/dispatch';
import { describeBlock, hookTimesIn } from '@keelson/contracts/kernel';
import { parseLine } from '@keelson/contracts/log';
import { type Evidence, VerificationEvidence } from '@keelson/contracts/verify';
import { type Entry, isStage, textIn, type Verdict } from '@keelson/protocol';
import { tokensIn } from '@keelson/search';

/** By rule, how many different things it was about. */
export type Counts = Record<string, number>;

export const KINDS = ['blocked', 'found', 'waived', 'observed', 'released'] as const;

export interface Tally extends Partial<Record<(typeof KINDS)[number], Counts>> {
  id: string;
  /** The size of the log that was read. */
  bytes: number;
  at: string;
  verdict: Verdict | 'open' | 'unreadable';
  /** How many hooks took each number of milliseconds, rounded to five. */
  hookMs?: Counts;
  /** In the stages that a command ran, without checks and workers. */
  commandMs: number;
  checkMs: number;
  /** Of all that Keelson told the agent. */
  tokens: number;
  usage?: Usage;
}

/** Most of a log's bytes are packets and plugins' records, which are not parsed. */
const WANTED =
  /^\{[^{]{0,80}"(?:packet":"verificationEvidence|type":"(?:run\.|stage\.|objection|finding|waiver|context|packet","packet":\{"type":"keelson\.dev\/verificationEvidence|records","plugin":"dispatch)).*/gm;
const CLOSING_STAGES = ['Review', 'Meta-Review', 'Verification', 'Evolution'];
const ROUNDING_MS = 5;

const entriesIn = (text: string): Entry[] => (text.match(WANTED) ?? []).flatMap((line) => parseLine(line) ?? []);

function countsOf(keys: Iterable<string | number>): Counts | undefined {
  const counts = new Map<string | number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts.size > 0 ? Object.fromEntries(counts) : undefined;
}

export function tallyOf(folder: string, id: string): Tally {
  const bytes = readFileSync(join(folder, 'log.jsonl'));
  const entries = entriesIn(bytes.toString());
  const tally: Tally = {
    id,
    bytes: bytes.length,
    at: entries[0]?.at ?? '',
    verdict: 'open',
    commandMs: 0,
    checkMs: 0,
    tokens: 0,
  };
  if (entries[0]?.type !== 'run.opened') return { ...tally, verdict: 'unreadable' };

  const seen = new Map<string, { kind: (typeof KINDS)[number]; code: string }>();
  const note = (kind: (typeof KINDS)[number], code: string, subject = ''): unknown =>
    seen.set(`${kind} ${code} ${subject}`, { kind, code });
  let entered = 0;
  for (const entry of entries) {
    if (entry.type === 'run.closed') tally.verdict = entry.verdict;
    else if (entry.type === 'stage.returned') tally.verdict = 'open';
    else if (entry.type === 'stage.entered') entered = Date.parse(entry.at);
    else if (entry.type === 'stage.ended') {
      if (entered && CLOSING_STAGES.includes(entry.stage)) tally.commandMs += Date.parse(entry.at) - entered;
      entered = 0;
    } else if (entry.type === 'context') tally.tokens += tokensIn(textIn('en', entry.text));
    else if (entry.type === 'waiver') note('waived', entry.waiver.code, entry.waiver.subject);
    else if (entry.type === 'finding') {
      const { code, file, accepted } = entry.finding;
      note(accepted === undefined ? 'found' : 'waived', code, file);
    } else if (entry.type === 'objection') {
      const { block, ruling, event } = entry;
      if (ruling === 'deny' || ruling === 'halt') tally.tokens += tokensIn(describeBlock(block));
      // A serious finding also blocks its stage, and is counted once.
      if (ruling === 'waived' || (isStage(event) && seen.has(`found ${block.code} ${block.subject ?? ''}`))) continue;
      note(ruling === 'observed' || ruling === 'released' ? ruling : 'blocked', block.code, block.subject);
    } else if (entry.type === 'packet' && entry.packet.type === VerificationEvidence.id) {
      for (const { reused, durationMs } of (entry.packet.data ?? []) as Evidence[])
        tally.checkMs += reused ? 0 : durationMs;
    }
  }
  for (const wanted of KINDS)
    tally[wanted] = countsOf([...seen.values()].filter(({ kind }) => kind === wanted).map(({ code }) => code));
  return {
    ...tally,
    hookMs: countsOf(hookTimesIn(folder).map((ms) => Math.round(ms / ROUNDING_MS) * ROUNDING_MS)),
    commandMs: tally.verdict === 'answered' ? 0 : Math.max(0, Math.round(tally.commandMs - tally.checkMs)),
    checkMs: Math.round(tally.checkMs),
    tokens: Math.round(tally.tokens),
    usage: totalUsage(lanesIn(entries).map(({ usage }) => usage)),
  };
}
