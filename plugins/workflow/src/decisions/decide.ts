// Applies the rules to a run's signals. It is done only on request, and nothing of it is logged.
import { type RunView, textOf } from '@keelson/plugin-kit';
import { COSTS, sequenceOf } from '../cards/sequence.ts';
import { why } from './messages.ts';
import { CARD_RULES, OWED, PHASE_RULES, type Row } from './rules.ts';
import { type Signals, signalsOf } from './signals.ts';

const ACCEPTED_FROM = 80;

/** The score is the share of its signals that are known, and 0 for a step that was skipped though the work called for it. */
function decide<Decision>(rows: Row<Decision>[], signals: Signals, owedFor?: keyof Signals) {
  const last = rows.findIndex(([name]) => name === 'otherwise' || signals[name].value);
  const [deciding, decision, key] = rows[last] as Row<Decision>;
  const read = rows.slice(0, last + 1).flatMap(([name]) => (name === 'otherwise' ? [] : { name, ...signals[name] }));
  const value = owedFor && decision === 'skipped' ? signals[owedFor].value : undefined;
  const score = value ? 0 : Math.round((100 * read.filter((each) => each.value !== null).length) / read.length);
  return {
    decision,
    reason: textOf(why[key]({ count: deciding === 'otherwise' ? 0 : (signals[deciding].value ?? 0) })),
    signals: Object.fromEntries(read.map((each) => [each.name, each.value])),
    evidenceRefs: [...new Set(read.flatMap(({ refs }) => refs))],
    falsification: value === undefined ? undefined : { signal: owedFor, wrongIf: 'some', value, survived: !value },
    score,
    accepted: score >= ACCEPTED_FROM,
  };
}

const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] => Object.keys(table) as Key[];

export function decisionsOf(run: RunView, root: string) {
  const entries = run.entries();
  const sequence = sequenceOf(entries);
  const signals = signalsOf(run, root, entries, sequence);
  return {
    phases: keysOf(PHASE_RULES).map((phase) => ({ phase, ...decide(PHASE_RULES[phase], signals, OWED[phase]) })),
    cards: keysOf(CARD_RULES).map((card) => ({
      card,
      cost: COSTS[card],
      ...decide(CARD_RULES[card], signals, OWED[card]),
    })),
    sequence: sequence.deals.map(({ card }) => card),
  };
}

export type Decisions = ReturnType<typeof decisionsOf>;
