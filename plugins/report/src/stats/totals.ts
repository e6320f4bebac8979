// Tallies, added up.
import { totalUsage, type Usage } from '@keelson/contracts/dispatch';
import type { Counts, Tally } from './tally.ts';

/** Most frequent first. */
export type Ranking = { code: string; count: number }[];

export interface Stats {
  runs: number;
  /** When the first of them began. */
  since: string | null;
  verdicts: Counts;
  /** Calls, stops and stages that were refused or put to the user, and what the review found. */
  caught: { total: number; blocks: Ranking; findings: Ranking };
  waived: Ranking;
  /** In `observe` mode. */
  wouldHaveBlocked: Ranking;
  /** The agent was let go without complying. */
  released: Ranking;
  cost: {
    hooks: { calls: number; totalMs: number; medianMs: number; p95Ms: number };
    /** Review, verification and closing, without the project's own checks. */
    commandMs: number;
    checkMs: number;
    /** An estimate of what was added to the agent's context. */
    tokens: number;
    tokensPerRun: number;
    workers?: Usage;
  };
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

function ranking(all: (Counts | undefined)[]): Ranking {
  const counts = new Map<string, number>();
  for (const each of all) for (const code in each) counts.set(code, (counts.get(code) ?? 0) + (each[code] ?? 0));
  return [...counts]
    .map(([code, count]) => ({ code, count }))
    .sort((a, b) => b.count - a.count || (a.code < b.code ? -1 : 1));
}

export const totalOf = (ranked: Ranking): number => sum(ranked.map(({ count }) => count));

function hookCost(tallies: Tally[]): Stats['cost']['hooks'] {
  const times = ranking(tallies.map(({ hookMs }) => hookMs)).sort((a, b) => Number(a.code) - Number(b.code));
  const calls = totalOf(times);
  const quantile = (share: number): number => {
    let left = share * calls;
    for (const { code, count } of times) {
      left -= count;
      if (left <= 0) return Number(code);
    }
    return 0;
  };
  return {
    calls,
    totalMs: sum(times.map(({ code, count }) => Number(code) * count)),
    medianMs: quantile(0.5),
    p95Ms: quantile(0.95),
  };
}

export function statsOf(tallies: Tally[]): Stats {
  const ranked = (kind: 'blocked' | 'found' | 'waived' | 'observed' | 'released'): Ranking =>
    ranking(tallies.map((tally) => tally[kind]));
  const total = (field: 'commandMs' | 'checkMs' | 'tokens'): number => sum(tallies.map((tally) => tally[field]));
  const [blocks, findings] = [ranked('blocked'), ranked('found')];
  return {
    runs: tallies.length,
    since: tallies.reduce<string | null>((first, { at }) => (at && (!first || at < first) ? at : first), null),
    verdicts: Object.fromEntries(
      ranking(tallies.map(({ verdict }) => ({ [verdict]: 1 }))).map(({ code, count }) => [code, count]),
    ),
    caught: { total: totalOf(blocks) + totalOf(findings), blocks, findings },
    waived: ranked('waived'),
    wouldHaveBlocked: ranked('observed'),
    released: ranked('released'),
    cost: {
      hooks: hookCost(tallies),
      commandMs: total('commandMs'),
      checkMs: total('checkMs'),
      tokens: total('tokens'),
      tokensPerRun: Math.round(total('tokens') / (tallies.length || 1)),
      workers: totalUsage(tallies.map(({ usage }) => usage)),
    },
  };
}
