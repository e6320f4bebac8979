import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('spine', {
  planStated: 'a plan was stated',
  finishing: 'the work is handed in',
  planRecorded: 'Plan recorded. When the edits are complete, run `keelson finish` in the shell.',
  usedBy: '{path} is used by {consumers}.',
  alsoDefined: 'A name in {path} is also defined in {overlap}.',

  byHand: 'Changes since the last commit',
  awaitingOther: 'Another `keelson finish` is running the checks. Waiting for it.',
  oneEnding: 'Give --partial or --blocked, not both.',
  notRemembered: 'Nothing was remembered, since the memory plugin is off.',
  noReason: 'no reason was given',
  nothingChanged: 'No file has changed, so there is nothing to verify.',
  closedAs: 'Verdict: {verdict}.',
  forTheUser: 'The user will be shown this, so you need not repeat it:\n{closure}',
  advisory: 'Notes that block nothing. Act on one only if it is right:',
  tellVerified: 'The run is closed. Another change would need another `keelson finish`.',
  tellChecked: 'If it stays like this, tell the user that the checks pass and that the change is not proven.',
  tellOtherwise: 'The run is closed as {verdict}. Tell the user plainly what is not done or not proven.',
  stillOpen:
    'Not finished. Repair that and run `keelson finish` again, or close honestly with `keelson finish --partial "<what is left>"` or `keelson finish --blocked "<why>"`.',

  standing: 'Keelson: this session has an unfinished run. Goal: {goal}',
  changedSoFar: 'Changed so far: {files}.',
  planStands: 'Its plan stands.',
  lastFailure: 'The last `keelson finish` failed: {why}',
  endWithFinish: 'When the work is complete, run `keelson finish` in the shell.',
  thePlan: 'The plan',
});
