import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('notices', {
  noCatalogue: 'no translation for "{language}", so notices are in {used}',
  more: '{count} more',
  comma: ', ',
  list: '{items} and {last}',
  sentence: '{said}.',
  /** Between sentences. */
  space: ' ',

  start: 'Starting: {goal}',
  doneWhenChecks: 'Done when {commands} {count|passes|pass}.',
  doneWhenCriteria: 'Done when: {criteria}',
  sensitive: 'This touches a sensitive area.',
  inCopy: 'The work happens in a copy. Your files change only once it is verified.',

  fetched: 'Looked through the project first.',
  fetchedUsers: 'The planned files are used by {files}.',
  fetchedRelated: 'Code that may matter: {files}.',
  fetchedNotes: 'Recalled {count|# note|# notes} from earlier work.',

  routeWorker: 'Route: {count|one task for a worker|# tasks for workers}.',
  routeAgent: 'Route: the agent does the work itself.',
  routeOwner: 'It follows the brief of {owner}.',
  routeNoOwner: 'No installed specialist fits this work.',
  routeFiles: 'Planned to change: {files}.',

  lanes: 'Tasks written: {count} of {total}. The checks come at the end.',
  lane: '{subject}: changed {files}.',

  replanned: 'The plan has changed.',
  scopeGoal: 'The goal is now: {goal}',
  scopeAdded: 'It will also change {items}.',
  scopeDropped: 'It will no longer change {items}.',
  scopeLowered: 'No longer required: {items}',
  beyond: 'The work went beyond its plan.',
  beyondFiles: 'Changed, but not planned: {files}.',

  heldEarly: 'The work cannot start yet.',
  heldExecution: 'The work did not get through.',
  heldReview: 'The review refused the change.',
  heldVerification: 'The change did not pass verification.',

  verified: 'Done and verified',
  done: 'Done',
  partial: 'Partly done',
  failed: 'Not done',
  blocked: 'Blocked',
  unverified: 'Changed, but not verified',
  headline: '{outcome}: {goal}',

  changed: 'Changed {files}.',
  changedInCopy: 'Your files are as they were: {files} changed only in a copy.',
  changedNothing: 'No file changed.',
  deleted: '{path} (deleted)',
  added: '{path} (new)',

  checksPassed: '{commands} passed.',
  checksPassedCounted: '{commands} passed ({count|# test|# tests}).',
  checksFailed: '{commands} failed.',
  checksFailedCounted: '{commands} failed ({count} of {total|# test|# tests}).',
  noChecks: 'No check was run.',
  reviewClean: 'The review found nothing.',
  findingsOpen: '{count|# finding is|# findings are} open.',
  reviewAccepted: 'You accepted {count|# finding|# findings}.',
  reviewIncomplete: 'The review was incomplete.',
  attempts: 'It took {count} attempts.',

  because: 'Reason: {why}',
  unproven: 'No check covers: {criteria}',
  nextCommit: 'Next: read the diff, then commit.',
  nextCheckByHand: 'Next: try the change yourself before you commit.',
  nextNameCheck: 'Next: run it again with `--check` and a command that proves the work.',
  nextFixCheck: 'Next: find out why {command} fails, then try again.',
  nextFixFinding: 'Next: correct that, or accept it with `keelson waive {code}`.',
  nextRetry: 'Next: deal with that, then try again.',
  nextFinish: 'Next: keep what is done, or ask for the rest.',
});
