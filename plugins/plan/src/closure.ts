import type { ClosureLinesApi } from '@keelson/contracts/i18n-notices';
import type { Text } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { recordsIn } from './gates/standing.ts';
import { messages } from './messages.ts';
import { brief } from './operations/present.ts';
import { stampOf } from './places.ts';

const NAMED = 3;

export async function closureLines(root: string): Promise<ClosureLinesApi> {
  // It loads the YAML parser.
  const handover = stampOf(root, 'prd') ? await import('./handover.ts') : undefined;
  function openItems(): Text[] {
    try {
      return handover?.leftOpen(root) ?? [];
    } catch (error) {
      if (isKeelsonError(error)) return [error.text];
      throw error;
    }
  }
  return {
    of(run, verdict) {
      if (verdict === 'answered') return [];
      const assumed = (recordsIn({ run }).assumptions ?? [])
        .toSorted((a, b) => Number(!!a.proof) - Number(!!b.proof))
        .slice(0, NAMED)
        .map(({ claim, evidence }) =>
          evidence
            ? messages.restsOn({ claim: brief(claim), evidence: brief(evidence) })
            : messages.leftUnknown({ claim: brief(claim) }),
        );
      const completed = (recordsIn({ run }).completed ?? [])
        .slice(-NAMED)
        .map(({ subject, evidence }) =>
          evidence
            ? messages.closedBy({ subject: brief(subject), evidence: brief(evidence.replaceAll('\n', '; ')) })
            : messages.closedUnshown({ subject: brief(subject) }),
        );
      return [...assumed, ...completed, ...openItems()];
    },
  };
}
