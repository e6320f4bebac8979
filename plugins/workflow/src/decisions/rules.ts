// How each phase and card is decided. The first row whose signal is above zero decides, or else the last.
import type { Card } from '../records.ts';
import type { phases, why } from './messages.ts';
import type { Signals } from './signals.ts';

type Name = keyof Signals;

type Phase = keyof typeof phases;

export type Row<Decision> = [signal: Name | 'otherwise', decision: Decision, why: keyof typeof why];

/** Skipping one of these is wrong when its signal is above zero. */
export const OWED: Partial<Record<Phase | Card, Name>> = {
  planning: 'sensitiveFiles',
  risk: 'sensitiveFiles',
  review: 'changedCode',
  meta_review: 'changedCode',
  verify: 'changedCode',
};

export const PHASE_RULES: Record<Phase, Row<'triggered' | 'skipped' | 'blocked' | 'waiting'>[]> = {
  direction: [
    ['openQuestions', 'waiting', 'awaitsAnswer'],
    ['workAsked', 'triggered', 'goalStated'],
    ['routeJudgments', 'triggered', 'routeAsked'],
    ['changedFiles', 'triggered', 'becameWork'],
    ['otherwise', 'skipped', 'onlyAsked'],
  ],
  planning: [
    ['openChoices', 'waiting', 'awaitsAnswer'],
    ['heldStages', 'blocked', 'held'],
    ['plans', 'triggered', 'planned'],
    ['plansOwed', 'waiting', 'awaitsPlan'],
    ['otherwise', 'skipped', 'needsNoPlan'],
  ],
  execution: [
    ['halts', 'blocked', 'held'],
    ['changedFiles', 'triggered', 'filesChanged'],
    ['workToDo', 'waiting', 'notBegun'],
    ['otherwise', 'skipped', 'nothingChanged'],
  ],
  review: [
    ['reviewBlocks', 'blocked', 'reviewObjects'],
    ['reviewedFiles', 'triggered', 'reviewed'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish'],
    ['workToDo', 'waiting', 'notBegun'],
    ['changedFiles', 'skipped', 'closedFirst'],
    ['otherwise', 'skipped', 'nothingChanged'],
  ],
  meta_review: [
    ['metaReviewBlocks', 'blocked', 'held'],
    ['reviewChecks', 'triggered', 'reviewChecked'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish'],
    ['workToDo', 'waiting', 'notBegun'],
    ['otherwise', 'skipped', 'noReview'],
  ],
  revision: [
    ['failuresToRepair', 'waiting', 'awaitsRepair'],
    ['failuresLeft', 'blocked', 'leftFailing'],
    ['repairs', 'triggered', 'repaired'],
    ['workerRetries', 'triggered', 'retried'],
    ['otherwise', 'skipped', 'nothingFailed'],
  ],
  verify: [
    ['verifyBlocks', 'blocked', 'checksObject'],
    ['checksRun', 'triggered', 'checked'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish'],
    ['workToDo', 'waiting', 'notBegun'],
    ['failuresLeft', 'blocked', 'leftFailing'],
    ['otherwise', 'skipped', 'noCheck'],
  ],
  summary: [
    ['closures', 'triggered', 'summarised'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish'],
    ['workToDo', 'waiting', 'notBegun'],
    ['otherwise', 'skipped', 'nothingChanged'],
  ],
  feedback: [
    ['criteriaToConfirm', 'waiting', 'awaitsConfirmation'],
    ['confirmations', 'triggered', 'confirmed'],
    ['userResponses', 'triggered', 'userResponded'],
    ['otherwise', 'skipped', 'nothingToAccept'],
  ],
  evolve: [
    ['writebacks', 'triggered', 'lessonKept'],
    ['proposedScars', 'waiting', 'awaitsApproval'],
    ['unfinishedFiles', 'waiting', 'awaitsFinish'],
    ['workToDo', 'waiting', 'notBegun'],
    ['otherwise', 'skipped', 'noLesson'],
  ],
  mirror: [
    ['copiesBehind', 'waiting', 'copiesBehind'],
    ['copiesInStep', 'triggered', 'copiesInStep'],
    ['hostFiles', 'skipped', 'noOtherCopy'],
    ['otherwise', 'skipped', 'noHostFile'],
  ],
};

export const CARD_RULES: Record<
  Card,
  Row<'dealt' | 'suppressed' | 'deferred' | 'skipped' | 'interrupted' | 'escalated'>[]
> = {
  clarify: [
    ['questionsOverLimit', 'escalated', 'stillUnclear'],
    ['questionsAsked', 'dealt', 'askedUser'],
    ['gapsSettled', 'suppressed', 'settledEarlier'],
    ['otherwise', 'skipped', 'clearEnough'],
  ],
  shrink_scope: [
    ['shrinksAsked', 'dealt', 'tooLarge'],
    ['plannedTasks', 'suppressed', 'alreadySplit'],
    ['otherwise', 'skipped', 'smallEnough'],
  ],
  options: [
    ['routeJudgments', 'dealt', 'routeAsked'],
    ['optionsOffered', 'dealt', 'choicePut'],
    ['closeRoutes', 'suppressed', 'notWorthAsking'],
    ['otherwise', 'skipped', 'onePath'],
  ],
  risk: [
    ['risksPutToUser', 'escalated', 'riskPut'],
    ['risksRaised', 'dealt', 'riskFirst'],
    ['risksAhead', 'deferred', 'awaitsPlan'],
    ['otherwise', 'skipped', 'noRisk'],
  ],
  execute: [
    ['halts', 'interrupted', 'held'],
    ['interruptions', 'interrupted', 'preEmpted'],
    ['changedFiles', 'dealt', 'filesChanged'],
    ['routeJudgments', 'suppressed', 'routeAsked'],
    ['workToDo', 'deferred', 'notBegun'],
    ['otherwise', 'skipped', 'nothingChanged'],
  ],
  verify: [
    ['checksRun', 'dealt', 'checked'],
    ['unfinishedFiles', 'deferred', 'awaitsFinish'],
    ['workToDo', 'deferred', 'notBegun'],
    ['earlierChecks', 'interrupted', 'leftFailing'],
    ['changedFiles', 'suppressed', 'noCheck'],
    ['otherwise', 'skipped', 'nothingChanged'],
  ],
  fix: [
    ['failedTooOften', 'escalated', 'failedOften'],
    ['failedTries', 'dealt', 'sentBack'],
    ['workerRetries', 'dealt', 'retried'],
    ['otherwise', 'skipped', 'nothingFailed'],
  ],
  rollback: [
    ['rollbacks', 'dealt', 'rolledBack'],
    ['rollbackOffers', 'dealt', 'offered'],
    ['otherwise', 'skipped', 'noWayBackNeeded'],
  ],
  nudge: [
    ['nudges', 'dealt', 'nudged'],
    ['otherwise', 'skipped', 'notStalled'],
  ],
  pause: [
    ['pauses', 'dealt', 'paused'],
    ['pausesOwed', 'deferred', 'pauseOwed'],
    ['costlyStreaks', 'suppressed', 'endedFirst'],
    ['otherwise', 'skipped', 'noStreak'],
  ],
};
