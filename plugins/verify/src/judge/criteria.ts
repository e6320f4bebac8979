import type { Evidence, Verification } from '@keelson/contracts/verify';
import { type Waiver, waiverFor } from '@keelson/protocol';

export interface Criterion {
  text: string;
  check?: string;
}

/** A person's confirmation of a criterion is kept as a waiver with this code, since only a person can make one. */
export const CONFIRMED = 'criterion_confirmed';

export function judgeCriteria(
  criteria: Criterion[],
  evidence: Evidence[],
  waivers: readonly Waiver[],
): Verification['criteria'] {
  return criteria.map(({ text, check }) => {
    const confirmed = waiverFor(waivers, CONFIRMED, text)?.reason;
    if (!check) return { text, status: confirmed === undefined ? 'unbound' : 'met', confirmed };
    const passed = evidence.some((found) => found.command === check && found.passed);
    return { text, check, status: passed ? 'met' : 'unmet' };
  });
}

/** Passing checks are not enough: every criterion must be met, and there must be one. */
export const isGoalDone = ({ verdict, criteria }: Pick<Verification, 'verdict' | 'criteria'>): boolean =>
  verdict === 'verified' && criteria.length > 0 && criteria.every(({ status }) => status === 'met');
