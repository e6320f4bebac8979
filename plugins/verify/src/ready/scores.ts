import { defineMessages, textOf } from '@keelson/plugin-kit';
import type { PublicReady } from './schema.ts';

export interface Share {
  have: number;
  of: number;
}

const INTENT = { outcomeStated: 25, criteriaBound: 35, nonGoalsKept: 20, choicesAnswered: 20 };
const READINESS = {
  criteriaMet: 35,
  filesReviewed: 15,
  filesExercised: 15,
  findingsClosed: 20,
  warningsClassified: 15,
};
const PASS_MARK = 90;

export interface Facts extends Record<keyof typeof INTENT | keyof typeof READINESS, Share> {
  verified: boolean;
  freshEvidence: boolean;
  seriousFindings: number;
  blockingWarnings: number;
  blocked: boolean;
  writebackDecided: boolean;
  degraded: boolean;
}

const blockers = defineMessages('verify.ready', {
  intent_score: 'the intent score is {score}, under 90',
  readiness_score: 'the readiness score is {score}, under 90',
  goal_not_done: 'the goal is not shown to be done: the run must be verified, and each criterion met or confirmed',
  no_fresh_evidence: 'no check has passed on the files as they are now',
  open_findings: '{count|# high or critical finding is|# high or critical findings are} open',
  open_block: 'a block still stands',
  unclassified_warnings: '{count|# warning has|# warnings have} no class: fix, or classify under the `warnings` option',
  blocking_warnings: '{count|# warning is|# warnings are} blocking',
  no_writeback_decision: 'Evolution made no writeback decision',
  degraded: 'the run was degraded',
});

function partsOf<Name extends string>(weights: Record<Name, number>, facts: Record<NoInfer<Name>, Share>) {
  return (Object.keys(weights) as Name[]).map((name) => ({ name, weight: weights[name], ...facts[name] }));
}

/** Rounded down, so that 89.6 is not a pass. The small addend only absorbs the error of floating point. */
const scoreOf = (parts: PublicReady['intentParts']): number =>
  Math.floor(parts.reduce((score, { weight, have, of }) => score + (of === 0 ? weight : (weight * have) / of), 1e-9));

export function publicReadiness(facts: Facts): PublicReady {
  const [intentParts, readinessParts] = [partsOf(INTENT, facts), partsOf(READINESS, facts)];
  const [intent, readiness] = [scoreOf(intentParts), scoreOf(readinessParts)];
  const { criteriaMet, warningsClassified, seriousFindings, blockingWarnings } = facts;
  const unclassified = warningsClassified.of - warningsClassified.have;
  const standing = [
    intent < PASS_MARK && blockers.intent_score({ score: intent }),
    readiness < PASS_MARK && blockers.readiness_score({ score: readiness }),
    (!facts.verified || criteriaMet.have < criteriaMet.of) && blockers.goal_not_done(),
    !facts.freshEvidence && blockers.no_fresh_evidence(),
    seriousFindings > 0 && blockers.open_findings({ count: seriousFindings }),
    facts.blocked && blockers.open_block(),
    unclassified > 0 && blockers.unclassified_warnings({ count: unclassified }),
    blockingWarnings > 0 && blockers.blocking_warnings({ count: blockingWarnings }),
    !facts.writebackDecided && blockers.no_writeback_decision(),
    facts.degraded && blockers.degraded(),
  ].filter((blocker) => blocker !== false);
  return {
    ...{ publicReady: standing.length === 0, intentParts, readinessParts },
    intentAmplificationScore: intent,
    publicReadyScore: readiness,
    blockers: standing.map((blocker) => ({ code: blocker.id.replace(/.*\./, ''), message: textOf(blocker) })),
  };
}
