import type { ReviewedFinding } from '@keelson/contracts/review';
import { causeOf } from '@keelson/plugin-kit';
import { SEVERITIES } from '@keelson/protocol';
import { diffOf, type Edit, type Request, type Surroundings } from './diff/diff.ts';
import type { Report, Rule } from './rule.ts';
import { RULES } from './rules/index.ts';

export type Found = ReviewedFinding & Pick<Report, 'orderable'>;

export interface DiffReview {
  /** The most severe first, then by place. */
  findings: Found[];
  /** Rules that threw. The others still count. */
  failures: { code: string; cause: string }[];
}

export async function reviewDiff(
  edits: Edit[],
  base: Surroundings,
  rules: Rule[] = RULES,
  request?: Request,
): Promise<DiffReview> {
  const diff = { ...(await diffOf(edits, base)), request };
  const found = new Map<string, Found>();
  const failures: DiffReview['failures'] = [];
  for (const { code, check } of rules) {
    try {
      for (const report of await check(diff)) {
        const key = JSON.stringify([code, report.file, report.line, report.subject]);
        if (!found.has(key)) found.set(key, { code, ...report });
      }
    } catch (error) {
      failures.push({ code, cause: causeOf(error) });
    }
  }
  return { findings: [...found.values()].sort(bySeverityAndPlace), failures };
}

export const bySeverityAndPlace = (a: ReviewedFinding, b: ReviewedFinding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  (a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : (a.file ?? '') < (b.file ?? '') ? -1 : 1);
