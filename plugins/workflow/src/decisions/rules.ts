// How each phase and card is decided. The first row whose signal is above zero decides, or else the last.
import type { BUSINESS_PHASES, CARD_DECISIONS, PHASE_DECISIONS } from '../packets.ts';
import type { Card } from '../records.ts';
import type { why } from './messages.ts';
import type { Signals } from './signals.ts';

type Name = keyof Signals;

/** `wrongIf` names a signal that the decision has not read, and that would contradict it. */
export type Row<Decision> = [
  signal: Name | 'otherwise',
  decision: Decision,
  why: keyof typeof why,
  wrongIf: `${'some' | 'none'} ${Name}`,
];

export const PHASE_RULES: Record<(typeof BUSINESS_PHASES)[number], Row<(typeof PHASE_DECISIONS)[number]>[]> = {
  direction: [
    ['openQuestions', 'waiting', 'awaitsAnswer', 'none gapsFound'],
    ['workAsked', 'triggered', 'goalStated', 'none statedGoals'],
    ['routeJudgments', 'triggered', 'routeAsked', 'none strategyAsked'],
    ['changedFiles', 'triggered', 'becameWork', 'none writersSeen'],
    ['otherwise', 'skipped', 'onlyAsked', 'some editsSeen'],
  ],
  planning: [
    ['openChoices', 'waiting', 'awaitsAnswer', 'none choicesAsked'],
    ['heldStages', 'blocked', 'held', 'none blocks'],
    ['plans', 'triggered', 'planned', 'none criteria'],
    ['plansOwed', 'waiting', 'awaitsPlan', 'some verifiedEnds'],
    ['otherwise', 'skipped', 'needsNoPlan', 'some sensitiveFiles'],
  ],
  execution: [
    ['halts', 'blocked', 'held', 'none blocks'],
    ['changedFiles', 'triggered', 'filesChanged', 'none writersSeen'],
    ['workToDo', 'waiting', 'notBegun', 'some editsSeen'],
    ['otherwise', 'skipped', 'nothingChanged', 'some editsSeen'],
  ],
  review: [
    ['reviewBlocks', 'blocked', 'reviewObjects', 'none blocks'],
    ['reviewedFiles', 'triggered', 'reviewed', 'none reviewsEnded'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish', 'some verifiedEnds'],
    ['workToDo', 'waiting', 'notBegun', 'some editsSeen'],
    ['changedFiles', 'skipped', 'closedFirst', 'some checksRun'],
    ['otherwise', 'skipped', 'nothingChanged', 'some editsSeen'],
  ],
  meta_review: [
    ['metaReviewBlocks', 'blocked', 'held', 'none blocks'],
    ['reviewChecks', 'triggered', 'reviewChecked', 'none reviewedFiles'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish', 'some verifiedEnds'],
    ['workToDo', 'waiting', 'notBegun', 'some editsSeen'],
    ['otherwise', 'skipped', 'noReview', 'some checksRun'],
  ],
  revision: [
    ['failuresToRepair', 'waiting', 'awaitsRepair', 'none blocks'],
    ['failuresLeft', 'blocked', 'leftFailing', 'some verifiedEnds'],
    ['repairs', 'triggered', 'repaired', 'none blocks'],
    ['workerRetries', 'triggered', 'retried', 'none changedFiles'],
    ['otherwise', 'skipped', 'nothingFailed', 'some checksFailed'],
  ],
  verify: [
    ['verifyBlocks', 'blocked', 'checksObject', 'none blocks'],
    ['checksRun', 'triggered', 'checked', 'none checkedTrees'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish', 'some verifiedEnds'],
    ['workToDo', 'waiting', 'notBegun', 'some editsSeen'],
    ['failuresLeft', 'blocked', 'leftFailing', 'some verifiedEnds'],
    ['otherwise', 'skipped', 'noCheck', 'some criteriaMet'],
  ],
  summary: [
    ['closures', 'triggered', 'summarised', 'none noticesGiven'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish', 'some verifiedEnds'],
    ['workToDo', 'waiting', 'notBegun', 'some editsSeen'],
    ['otherwise', 'skipped', 'nothingChanged', 'some editsSeen'],
  ],
  feedback: [
    ['criteriaToConfirm', 'waiting', 'awaitsConfirmation', 'some goalsDone'],
    ['confirmations', 'triggered', 'confirmed', 'none checkedTrees'],
    ['userResponses', 'triggered', 'userResponded', 'none writersSeen'],
    ['otherwise', 'skipped', 'nothingToAccept', 'some idleTurns'],
  ],
  evolve: [
    ['writebacks', 'triggered', 'lessonKept', 'none evolutionsEnded'],
    ['proposedScars', 'waiting', 'awaitsApproval', 'none blocks'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish', 'some verifiedEnds'],
    ['workToDo', 'waiting', 'notBegun', 'some editsSeen'],
    ['otherwise', 'skipped', 'noLesson', 'some keptInstructions'],
  ],
  mirror: [
    ['copiesBehind', 'waiting', 'copiesBehind', 'none hostFiles'],
    ['copiesInStep', 'triggered', 'copiesInStep', 'none writersSeen'],
    ['hostFiles', 'skipped', 'noOtherCopy', 'none writersSeen'],
    ['otherwise', 'skipped', 'noHostFile', 'some hostEditsSeen'],
  ],
};

export const CARD_RULES: Record<Card, Row<(typeof CARD_DECISIONS)[number]>[]> = {
  clarify: [
    ['questionsOverLimit', 'escalated', 'stillUnclear', 'none gapsFound'],
    ['questionsAsked', 'dealt', 'askedUser', 'none choicesAsked'],
    ['gapsSettled', 'suppressed', 'settledEarlier', 'some openQuestions'],
    ['otherwise', 'skipped', 'clearEnough', 'some gapsFound'],
  ],
  shrink_scope: [
    ['shrinksAsked', 'dealt', 'tooLarge', 'none plannedFiles'],
    ['plannedTasks', 'suppressed', 'alreadySplit', 'none plannedFiles'],
    ['otherwise', 'skipped', 'smallEnough', 'some filesOverLimit'],
  ],
  options: [
    ['routeJudgments', 'dealt', 'routeAsked', 'none strategyAsked'],
    ['optionsOffered', 'dealt', 'choicePut', 'none choicesAsked'],
    ['closeRoutes', 'suppressed', 'notWorthAsking', 'some routesAwaitingUser'],
    ['otherwise', 'skipped', 'onePath', 'some routesAwaitingUser'],
  ],
  risk: [
    ['risksPutToUser', 'escalated', 'riskPut', 'none choicesAsked'],
    ['risksRaised', 'dealt', 'riskFirst', 'none riskSigns'],
    ['risksAhead', 'deferred', 'awaitsPlan', 'some verifiedEnds'],
    ['otherwise', 'skipped', 'noRisk', 'some sensitiveFiles'],
  ],
  execute: [
    ['halts', 'interrupted', 'held', 'none blocks'],
    ['interruptions', 'interrupted', 'preEmpted', 'none riskSigns'],
    ['changedFiles', 'dealt', 'filesChanged', 'none writersSeen'],
    ['routeJudgments', 'suppressed', 'routeAsked', 'some editsSeen'],
    ['workToDo', 'deferred', 'notBegun', 'some editsSeen'],
    ['otherwise', 'skipped', 'nothingChanged', 'some editsSeen'],
  ],
  verify: [
    ['checksRun', 'dealt', 'checked', 'none checkedTrees'],
    ['unfinishedFiles', 'deferred', 'awaitsFinish', 'some verifiedEnds'],
    ['workToDo', 'deferred', 'notBegun', 'some editsSeen'],
    ['earlierChecks', 'interrupted', 'leftFailing', 'some verifiedEnds'],
    ['changedFiles', 'suppressed', 'noCheck', 'some criteriaMet'],
    ['otherwise', 'skipped', 'nothingChanged', 'some editsSeen'],
  ],
  fix: [
    ['failedTooOften', 'escalated', 'failedOften', 'none blocks'],
    ['failedTries', 'dealt', 'sentBack', 'none blocks'],
    ['workerRetries', 'dealt', 'retried', 'none writersSeen'],
    ['otherwise', 'skipped', 'nothingFailed', 'some checksFailed'],
  ],
  rollback: [
    ['rollbacks', 'dealt', 'rolledBack', 'none checkpoints'],
    ['rollbackOffers', 'dealt', 'offered', 'none checkpoints'],
    ['otherwise', 'skipped', 'noWayBackNeeded', 'some failingChanges'],
  ],
  nudge: [
    ['nudges', 'dealt', 'nudged', 'none idleTurns'],
    ['otherwise', 'skipped', 'notStalled', 'some stalledCode'],
  ],
  pause: [
    ['pauses', 'dealt', 'paused', 'none costlyStreaks'],
    ['pausesOwed', 'deferred', 'pauseOwed', 'none costlyCards'],
    ['costlyStreaks', 'suppressed', 'endedFirst', 'none costlyCards'],
    ['otherwise', 'skipped', 'noStreak', 'some risksInOneTurn'],
  ],
};
