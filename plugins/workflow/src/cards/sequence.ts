// The cards of a run in the order that they came, read from its log.

import { WorkerResultPackets } from '@keelson/contracts/dispatch';
import { isWait } from '@keelson/contracts/examiner';
import { DESTRUCTIVE } from '@keelson/contracts/gates';
import { isClarification } from '@keelson/contracts/intake';
import { rollbackIn } from '@keelson/contracts/rollback';
import type { DataOf } from '@keelson/plugin-kit';
import { type Entry, isDone } from '@keelson/protocol';
import { type Card, JUDGING_STAGES, PLUGIN, type Updates } from '../records.ts';

/** How much of a person's attention each takes. */
export const COSTS: Record<Card, 'none' | 'low' | 'mid' | 'high'> = {
  clarify: 'low',
  shrink_scope: 'low',
  nudge: 'low',
  options: 'mid',
  verify: 'mid',
  fix: 'mid',
  execute: 'high',
  rollback: 'high',
  risk: 'high',
  pause: 'none',
};

export const PAUSE_AFTER = 3;
export const FIX_TRIES = 3;
export const LARGE_PLAN = 15;

export interface Deal {
  card: Card;
  seq: number;
}

export interface Sequence {
  deals: Deal[];
  /** The costly cards since the last cheaper one, or since the user last spoke. */
  streak: Deal[];
  /** Where a streak became long enough for a pause. */
  pausesDue: number[];
  /** The failed tries since the last verified end. */
  failures: number[];
}

/** After these, a write begins new work. After Risk, it resumes the work that was interrupted. */
const ENDS_EXECUTION: Card[] = ['verify', 'fix', 'rollback'];

export function sequenceOf(entries: Entry[]): Sequence {
  const found: Sequence = { deals: [], streak: [], pausesDue: [], failures: [] };
  const now = { executing: false, wrote: false, failed: false, faulted: false, warned: false };
  for (const entry of entries) {
    const { seq } = entry;
    const deal = (card: Card): void => {
      found.deals.push({ card, seq });
      found.streak = COSTS[card] === 'high' ? [...found.streak, { card, seq }] : [];
      if (found.streak.length === PAUSE_AFTER) found.pausesDue.push(seq);
      if (ENDS_EXECUTION.includes(card)) now.executing = false;
      now.warned = false;
    };
    const write = (): void => {
      if (!now.executing) deal('execute');
      now.executing = now.wrote = true;
    };

    if ((entry.type === 'action' && entry.action === 'prompt') || entry.type === 'choice.answered') found.streak = [];
    else if (entry.type === 'touched' && entry.paths.length > 0) write();
    else if (entry.type === 'run.closed' && isDone(entry.verdict)) found.failures = [];
    else if (entry.type === 'choice.asked') {
      if (entry.plugin !== PLUGIN && !entry.choice.deferred) deal(isClarification(entry) ? 'clarify' : 'options');
    } else if (entry.type === 'records') {
      if (entry.plugin === PLUGIN) for (const card of (entry.values as Updates).dealt ?? []) deal(card);
      // Taking up an offer is no second card.
      if (rollbackIn(entry)?.undone === false && found.deals.at(-1)?.card !== 'rollback') deal('rollback');
    } else if (entry.type === 'objection') {
      if (!isWait(entry.block) && entry.ruling === 'deny') now.faulted = true;
      if (entry.block.code === DESTRUCTIVE && entry.ruling !== 'waived' && !now.warned) {
        deal('risk');
        now.warned = true;
      }
    } else if (entry.type === 'stage.entered') {
      now.faulted = false;
      if (entry.stage === 'Review') now.failed = false;
      if (entry.stage === 'Verification' && now.wrote && !now.failed) deal('verify');
    } else if (entry.type === 'stage.ended') {
      if (entry.status === 'blocked' && JUDGING_STAGES.includes(entry.stage) && now.faulted && !now.failed) {
        now.failed = true;
        found.failures.push(seq);
        deal('fix');
      }
    } else if (entry.type === 'packet' && !now.wrote && hasWrittenFiles(entry)) write();
  }
  return found;
}

/** Where no hook sees the writes, the workers' results show them. */
function hasWrittenFiles({ packet }: Extract<Entry, { type: 'packet' }>): boolean {
  if (packet.type !== WorkerResultPackets.id) return false;
  const results = (packet.data ?? []) as DataOf<typeof WorkerResultPackets>;
  return results.some(({ fileCompletionList }) => fileCompletionList.length > 0);
}
