// Decides what objections to an action come to. Whatever a plugin raises, no block repeats for ever.

import type { RunState, Strikes } from '@keelson/contracts/kernel';
import { describeBlock } from '@keelson/contracts/kernel';
import { reasonKey } from '@keelson/contracts/log';
import {
  type Action,
  type Block,
  type Decision,
  type FactOf,
  type Mode,
  type Ruling,
  type Text,
  textOf,
  waiverFor,
} from '@keelson/protocol';
import { sha256 } from '@keelson/workspace';
import { messages } from './messages.ts';

/** The third block for one reason ends the turn. So does any mix of reasons, past these totals for one turn. */
const STRIKES_PER_REASON = 3;
const STRIKES_PER_TURN = { 'tool.before': 25, stop: 6 };
/** Where a host cannot say which calls came in one reply, different calls this close together did. */
const SAME_REPLY_MS = 1_500;

export interface Call {
  mode: Mode;
  /** The config could not be read, so nothing is refused. The user is still asked about what cannot be undone. */
  lenient?: boolean;
  now: number;
}

export interface Rulings extends Pick<Decision, 'outcome' | 'reason'> {
  facts: FactOf<'objection'>[];
  notice?: Text;
  /** The block on which the agent was stopped, or let go. */
  last?: { block: Block; times: number };
}

type Blockable = Extract<Action, { type: keyof typeof STRIKES_PER_TURN }>;

export function referee(blocks: Block[], action: Blockable, state: RunState, call: Call): Rulings {
  const event = action.type;
  const facts: Rulings['facts'] = [];
  const standing: Block[] = [];
  for (const block of blocks) {
    const waived = waiverFor(state.waivers, block.code, block.subject);
    const observed = call.mode === 'observe' || (call.lenient && block.verdict === 'deny');
    if (waived || observed) facts.push({ type: 'objection', event, block, ruling: waived ? 'waived' : 'observed' });
    else standing.push(block);
  }

  // One repair at a time. A refusal comes before a question, so that the user is not asked in vain.
  const block = standing.find(({ verdict }) => verdict === 'deny') ?? standing[0];
  if (!block) {
    const seen = facts.find(({ ruling }) => ruling === 'observed')?.block;
    const told = seen && state.lastBlock && reasonKey(event, state.lastBlock.block) === reasonKey(event, seen);
    return {
      outcome: 'pass',
      facts,
      notice: seen && !told ? messages.wouldBlock({ why: seen.message }) : undefined,
    };
  }

  const { strikes } = state.turn;
  const earlier = strikes[reasonKey(event, block)];
  const strike = strikeOf(action);
  const counts = !earlier || !sameReply(earlier, strike, call.now);
  const times = (earlier?.count ?? 0) + (counts ? 1 : 0);
  const inTurn = Object.entries(strikes).reduce(
    (sum, [key, { count }]) => sum + (key.startsWith(event) ? count : 0),
    1,
  );
  const record = (ruling: Ruling): void =>
    void facts.push({ type: 'objection', event, block, ruling, ...(counts && { strike }) });
  const why = textOf(block.message);

  if (times >= STRIKES_PER_REASON || inTurn >= STRIKES_PER_TURN[event]) {
    const last = { block, times };
    record(event === 'stop' ? 'released' : 'halt');
    if (event === 'stop') return { outcome: 'pass', facts, last, notice: messages.released({ why }) };
    return { outcome: 'halt', facts, last, reason: textOf(messages.halted({ why, code: block.code })) };
  }
  const outcome = event === 'stop' ? 'deny' : block.verdict;
  record(outcome);
  if (outcome === 'ask') return { outcome, facts, reason: textOf(messages.asked({ why })) };
  const again = event === 'stop' ? messages.stopRepairMode() : messages.repairMode();
  return { outcome, facts, reason: [describeBlock(block), ...(times > 1 ? [textOf(again)] : [])].join('\n') };
}

function strikeOf(action: Blockable): NonNullable<FactOf<'objection'>['strike']> {
  if (action.type === 'stop') return {};
  const { id, tool, paths, command, content, replacements, batch } = action.call;
  return { call: id, batch, input: sha256(JSON.stringify([tool, paths, command, content, replacements])).slice(0, 16) };
}

function sameReply(earlier: Strikes, { batch, input }: ReturnType<typeof strikeOf>, now: number): boolean {
  if (batch && earlier.batch) return batch === earlier.batch;
  return input !== earlier.input && now - Date.parse(earlier.at) < SAME_REPLY_MS;
}
