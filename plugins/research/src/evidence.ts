// The content evidence packet: the plan, the claims and the readings, put together.

import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { TaskClassification } from '@keelson/contracts/intake';
import type { PacketDraft } from '@keelson/contracts/kernel';
import { packet } from '@keelson/plugin-kit';
import { cardOf } from './cards.ts';
import { citationOf, cite, type Desk } from './citations.ts';
import { type ContentEvidence, ContentEvidencePacket, CrossValidationPacket } from './packets.ts';
import type { Reading } from './records.ts';

const retrievalIn = ({ run }: Desk) =>
  run.packet(FetchPacket)?.retrieval?.filter(({ ability }) => ability !== 'plugin_search');

const readingsIn = ({ known }: Desk): [string, Reading][] =>
  Object.entries(known).flatMap(([key, value]) => (key.startsWith('read:') ? [[key.slice(5), value as Reading]] : []));

/** False only when the inventory found no way, no page has been read all the same, and no file stands in. */
export function canRetrieve(desk: Desk): boolean {
  if (retrievalIn(desk)?.some(({ status }) => status !== 'unavailable') ?? true) return true;
  const supplied = desk.known.plan?.keySources.some((source) => cite(source, desk).file);
  return supplied || readingsIn(desk).some(([name]) => !name.startsWith('file:'));
}

export function evidenceOf(desk: Desk): ContentEvidence {
  const { plan, claims = [], blocked } = desk.known;
  const cards = claims.map((claim) => cardOf(claim, desk));
  const impacts = cards.flatMap(({ claim, impact, status }) =>
    impact ? { claim, ...impact, usable: status === 'verified' } : [],
  );
  const standing = impacts.length > 0 && impacts.every(({ usable }) => usable) ? 'sufficient' : 'insufficient';
  return {
    researchRequired: plan !== undefined || desk.run.packet(TaskClassification)?.researchRequired === true,
    status: blocked ? 'blocked' : !plan ? 'unplanned' : cards.length === 0 ? 'planned' : standing,
    ...(blocked && { fallback: 'user_fallback', blockedReason: blocked }),
    researchCapabilityDiscovery: retrievalIn(desk) ?? [],
    searchAngles: plan?.searchAngles ?? [],
    deepResearchPlan: plan && {
      question: plan.question,
      decisionUse: plan.decisionUse,
      sourceClasses: plan.sourceClasses,
      stopCondition: plan.stopCondition,
      subQuestions: plan.searchAngles.map(({ angle }, index) => ({
        question: angle,
        answered: cards.some((card) => card.angle === index + 1 && card.status === 'verified'),
      })),
      deepReadTargets: plan.keySources.map((source) => citationOf(cite(source, desk))),
    },
    claimEvidenceCards: cards,
    decisionImpactMap: impacts,
    sourcesRead: readingsIn(desk).map(([source, { via, at }]) => ({ source, via, readAt: new Date(at).toISOString() })),
  };
}

export function packetsOf(desk: Desk): PacketDraft[] {
  const { decision } = desk.known;
  return [
    packet(ContentEvidencePacket, evidenceOf(desk)),
    ...(decision ? [packet(CrossValidationPacket, decision.result)] : []),
  ];
}
