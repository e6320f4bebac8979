// Applies the rules to a run's signals, and scores each decision.
import { type RunView, textOf } from '@keelson/plugin-kit';
import type { Entry } from '@keelson/protocol';
import { COSTS, sequenceOf } from '../cards/sequence.ts';
import { BUSINESS_PHASES, CARDS } from '../packets.ts';
import { type Card, PLUGIN } from '../records.ts';
import { why } from './messages.ts';
import { CARD_RULES, PHASE_RULES, type Row } from './rules.ts';
import { type Signals, signalsOf } from './signals.ts';

const WEIGHTS = { signals: 45, evidence: 25, falsification: 30 };
export const ACCEPTED_FROM = 80;

const share = <Item>(items: Item[], holds: (item: Item) => boolean): number =>
  items.filter(holds).length / items.length;

export function decide<Decision>(rows: Row<Decision>[], signals: Signals) {
  const last = rows.findIndex(([name]) => name === 'otherwise' || signals[name].value);
  const [deciding, decision, key, check] = rows[last] as Row<Decision>;
  const read = rows.slice(0, last + 1).flatMap(([name]) => (name === 'otherwise' ? [] : { name, ...signals[name] }));
  const [wrongIf, signal] = check.split(' ') as ['some' | 'none', keyof Signals];
  const { value } = signals[signal];
  const survived = value !== null && value > 0 === (wrongIf === 'none');
  const cited = [...read, signals[signal]];
  const score = Math.round(
    WEIGHTS.signals * share(read, (each) => each.value !== null) +
      WEIGHTS.evidence * share(cited, ({ refs }) => refs.length > 0) +
      WEIGHTS.falsification * Number(survived),
  );
  const count = deciding === 'otherwise' ? 0 : (signals[deciding].value ?? 0);
  return {
    decision,
    reason: textOf(why[key]({ count })),
    signals: Object.fromEntries(read.map((each) => [each.name, each.value])),
    evidenceRefs: [...new Set(cited.flatMap(({ refs }) => refs))],
    falsification: { signal, wrongIf, value, survived },
    score,
    accepted: score >= ACCEPTED_FROM,
  };
}

export interface Reading {
  entries?: Entry[];
  /** Cards that are being dealt, and so are the log's next entry. */
  dealing?: Card[];
}

export function decisionsOf(run: RunView, root: string, { entries = run.entries(), dealing = [] }: Reading = {}) {
  const last = entries.at(-1);
  const next = last && { ...last, seq: last.seq + 1, type: 'records', plugin: PLUGIN, values: { dealt: dealing } };
  const sequence = sequenceOf(next && dealing.length > 0 ? [...entries, next as Entry] : entries);
  const signals = signalsOf(run, root, entries, sequence);
  return {
    phases: BUSINESS_PHASES.map((phase) => ({ phase, ...decide(PHASE_RULES[phase], signals) })),
    cards: CARDS.map((card) => ({ card, cost: COSTS[card], ...decide(CARD_RULES[card], signals) })),
    sequence: sequence.deals.map(({ card }) => card),
  };
}

export type Decisions = ReturnType<typeof decisionsOf>;
