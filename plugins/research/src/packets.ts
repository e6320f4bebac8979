import { definePacket, type Text } from '@keelson/plugin-kit';
import type { Claim, Plan, Recommendation } from './inputs.ts';

export type SourceStatus = 'read' | 'snippet' | 'not_opened' | 'own_work';
export type Confidence = 'high' | 'medium' | 'low';

export interface Citation {
  source: string;
  status: SourceStatus;
  readAt?: string;
}

export interface ClaimEvidenceCard extends Omit<Claim, 'sources' | 'inference'> {
  sourceRefs: Citation[];
  status: 'verified' | 'unverified' | 'contradicted' | 'inference';
  confidence: Confidence;
  falsificationStatus: 'survived' | 'contradicted' | 'not_tried';
  reason: Text;
}

export interface ContentEvidence {
  researchRequired: boolean;
  status: 'unplanned' | 'planned' | 'insufficient' | 'sufficient' | 'blocked';
  fallback?: 'user_fallback';
  blockedReason?: Text;
  researchCapabilityDiscovery: { ability: string; status: string; providers: string[] }[];
  searchAngles: Plan['searchAngles'];
  deepResearchPlan?: Pick<Plan, 'question' | 'decisionUse' | 'sourceClasses' | 'stopCondition'> & {
    subQuestions: { question: string; answered: boolean }[];
    deepReadTargets: Citation[];
  };
  claimEvidenceCards: ClaimEvidenceCard[];
  /** `usable`: the claim is verified, so a route may rest on it. */
  decisionImpactMap: { claim: string; on: string; change: string; usable: boolean }[];
  sourcesRead: { source: string; via: string; readAt: string }[];
}

export interface CrossValidation extends Pick<Recommendation, 'kind' | 'recommendation' | 'nextAction'> {
  passed: boolean;
  failures: { code: string; message: Text }[];
  checkedAt: string;
  /** The oldest reading of the state. */
  snapshotTime?: string;
  sourceStateMatrix: (Citation & { says: string; fresh: boolean })[];
  confidence: Confidence;
  claimEvidenceCards: ClaimEvidenceCard[];
  contradictionLog: (Claim['counterevidence'][number] & { claim: string })[];
  replayCommands: string[];
  primaryRiskLane?: string;
  secondaryRiskLane?: string;
}

export const ContentEvidencePacket = definePacket<ContentEvidence>({
  id: 'keelson.dev/contentEvidencePacket/v1',
  stage: 'Fetch',
  optional: true,
});

export const CrossValidationPacket = definePacket<CrossValidation>({
  id: 'keelson.dev/crossValidationPacket/v1',
  stage: 'Fetch',
  optional: true,
});
