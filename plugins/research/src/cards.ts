// A claim's standing, from what was read. The agent cannot set it.
import type { Text } from '@keelson/plugin-kit';
import { type Cited, citationOf, cite, type Desk, publisherOf } from './citations.ts';
import type { Claim } from './inputs.ts';
import { messages } from './messages.ts';
import type { ClaimEvidenceCard } from './packets.ts';

export const whyNotCounted = ({ source, status }: Cited): Text | undefined =>
  status === 'read' ? undefined : messages[status]({ source });

export function cardOf({ sources, inference, ...claim }: Claim, desk: Desk): ClaimEvidenceCard {
  const cited = sources.map((source) => cite(source, desk));
  const read = cited.filter(({ status }) => status === 'read');
  const count = new Set(read.map(({ name }) => name)).size;
  const against = claim.counterevidence.find(({ resolution }) => !resolution);
  const tried = claim.falsification !== undefined || claim.counterevidence.length > 0;
  const card = (status: ClaimEvidenceCard['status'], reason: Text): ClaimEvidenceCard => ({
    ...claim,
    sourceRefs: cited.map(citationOf),
    status,
    confidence: status !== 'verified' ? 'low' : tried && new Set(read.map(publisherOf)).size > 1 ? 'high' : 'medium',
    falsificationStatus: against ? 'contradicted' : tried ? 'survived' : 'not_tried',
    reason,
  });

  if (against) return card('contradicted', messages.contradicted({ source: against.source, says: against.says }));
  if (inference) return card('inference', messages.inferred());
  if (count > 1) return card('verified', messages.supported({ count }));
  const uncounted = cited.map(whyNotCounted).find(Boolean);
  return card('unverified', uncounted ?? (count === 1 ? messages.singleSource() : messages.noSource()));
}

export const cardLine = ({ status, claim }: ClaimEvidenceCard): Text => messages[`claim_${status}`]({ claim });
