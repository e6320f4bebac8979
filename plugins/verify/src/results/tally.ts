import type { Evidence } from '@keelson/contracts/verify';

export type Counts = NonNullable<Evidence['counts']>;

/** What a runner reported. A name stays the same from run to run: it holds no time or line number. */
export interface Tally extends Counts {
  failures: string[];
}

/** Undefined when the output is not in this format. */
export type Reader = (output: string) => Tally | undefined;

export const total = ({ passed, failed, skipped }: Counts): number => passed + failed + skipped;

export function sum(tallies: (Partial<Tally> | undefined)[]): Tally | undefined {
  const found = tallies.filter((tally) => tally !== undefined);
  if (found.length === 0) return undefined;
  const add = (key: keyof Counts): number => found.reduce((count, tally) => count + (tally[key] ?? 0), 0);
  const failures = found.flatMap((tally) => tally.failures ?? []);
  return { passed: add('passed'), failed: add('failed'), skipped: add('skipped'), failures };
}

/** The first group of each match. */
export const captures = (output: string, pattern: RegExp): string[] =>
  [...output.matchAll(pattern)].map((match) => (match[1] ?? '').trim());
