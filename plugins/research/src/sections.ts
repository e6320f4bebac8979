import type { ReportSection } from '@keelson/contracts/report';
import type { RunView } from '@keelson/plugin-kit';
import { cardLine } from './cards.ts';
import { messages } from './messages.ts';
import {
  type ClaimEvidenceCard,
  type ContentEvidence,
  ContentEvidencePacket,
  type CrossValidation,
  CrossValidationPacket,
} from './packets.ts';

type Item = ReportSection['items'][number];

const TONES = { verified: 'good', unverified: 'warn', inference: 'warn', contradicted: 'bad' } as const;

function cardItem(card: ClaimEvidenceCard): Item {
  const read = card.sourceRefs.filter(({ status }) => status === 'read').map(({ source }) => `\`${source}\``);
  const detail = read.length > 0 ? messages.withSources({ why: card.reason, sources: read.join(', ') }) : card.reason;
  return { text: cardLine(card), detail, tone: TONES[card.status] };
}

export function evidenceItems({
  blockedReason,
  deepResearchPlan: plan,
  claimEvidenceCards,
  decisionImpactMap,
}: ContentEvidence): Item[] {
  return [
    ...(plan ? [{ text: plan.question, detail: messages.decides({ use: plan.decisionUse }) }] : []),
    ...(blockedReason ? [{ text: messages.blocked({ why: blockedReason }), tone: 'bad' as const }] : []),
    ...claimEvidenceCards.map(cardItem),
    ...decisionImpactMap.map(
      ({ change, usable }): Item =>
        usable ? { text: messages.follows({ change }) } : { text: messages.unfounded({ change }), tone: 'warn' },
    ),
  ];
}

export function decisionItems(result: CrossValidation): Item[] {
  const { passed, recommendation, nextAction, failures, sourceStateMatrix, contradictionLog, replayCommands } = result;
  return [
    {
      text: (passed ? messages.decisionHolds : messages.decisionFalls)({ recommendation }),
      detail: messages.nextAction({ nextAction, lane: result.primaryRiskLane ?? '' }),
      tone: passed ? 'good' : 'bad',
    },
    ...failures.map(({ message }): Item => ({ text: message, tone: 'bad' })),
    ...sourceStateMatrix.flatMap(({ says, source, readAt }) =>
      readAt ? { text: says, detail: messages.readAt({ source, time: readAt }) } : [],
    ),
    ...result.claimEvidenceCards.map(cardItem),
    ...contradictionLog.map(({ source, says, resolution }) => ({
      text: messages.contradicted({ source, says }),
      detail: resolution,
    })),
    ...replayCommands.map((command) => ({ text: messages.replay({ command }) })),
  ];
}

export function sectionsOf(run: RunView): ReportSection[] {
  const [evidence, decision] = [run.packet(ContentEvidencePacket), run.packet(CrossValidationPacket)];
  return [
    { title: messages.researchTitle(), items: evidence ? evidenceItems(evidence) : [] },
    { title: messages.decisionTitle(), items: decision ? decisionItems(decision) : [] },
  ];
}
