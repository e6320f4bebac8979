import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('evolution', {
  nothingChanged: 'no lesson to keep: nothing changed',
  noFailure: 'no lesson to keep: nothing refused the work',
  oneOff: 'no lesson to keep: no failure lasted or came back',
  notTheWork: 'no lesson to keep: what stopped the run says nothing about the code',
  guidanceChanged: 'the run changed what later runs are told: {files}',
  proposed: 'lesson proposed: {rule} To keep it: keelson scar approve {id}',
  needsApproval: 'The scar {id} is proposed, and is written to the project once a person approves it.',
  known: 'no new lesson: the scar {id} already covers this',
  declined: 'no lesson to keep: this one was rejected before, as {id}',
  written: 'the scar {id} is approved',

  memorized: 'memorized: {text}',
  causeUnknown: 'no lesson to keep: nothing says why the work failed',
  askEarly:
    'If the cause could trip a later session too, add `--lesson "<the cause, and what to do instead>"` to your next `keelson finish`.',
  askLate:
    'That verdict stands. An earlier try was sent back, though: if its cause could trip a later session too, run the same `keelson finish` with `--lesson "<the cause, and what to do instead>"`.',

  keepTrue: 'A change to {files} has to keep this true: {what}',
  haltPattern: 'The agent ran into the gate {code} {times} times without repairing it: {why}',
  haltRule: 'When {code} blocks a call, repair it before trying again: {repair}',
  checkPattern: '`{command}` failed on {attempts|# attempt|# different attempts} at changing {files}.',
  testsPattern: 'A change to {files} made `{command}` fail in: {tests}.',
  checkPatternUnchanged: '`{command}` failed, and the run left no change.',
  reviewPattern: 'The run ended refused in review, for {code}: {why}',
  andMore: '{listed} and {count} more',

  announce:
    'Keelson proposes a lesson: {pattern} {rule}\nSay `keelson scar approve {id}` to keep it, or `keelson scar reject {id}`.',
  announceWithTest:
    'Keelson proposes a lesson: {pattern} {rule}\nSay `keelson scar approve {id}`, and later work like this is warned and must pass `{test}`.',
  warning: 'This went wrong here before (scar {id}): {pattern} {rule}',
  testOf: 'This is the test of the scar {id}, so the same mistake is back: {pattern}',
  approved: 'The scar is approved, as {file}. Commit that to share it.',
  approvedWithTest:
    'The scar is approved, as {file}. Matching work must now pass `{test}`. Commit the file to share it.',
  alsoInAgent: 'Its rule is added to {file} too.',
  rejected: 'The scar {id} is rejected, and will not be proposed again.',
  retired: 'The scar {id} is retired: {file} is deleted.',
  proposedByHand: 'The scar {id} is proposed. It has no effect until the user runs `keelson scar approve {id}`.',
  doneInPrompt: 'Keelson has handled that command itself, so do not run it. Only pass this on: {outcome}',
  noScars: 'There is no scar yet. One is proposed when a run fails in a way that could come back.',
  noSuchScar: 'There is no scar for that to apply to. `keelson scar list` shows them all.',
  whichScar: 'Name one of these scars: {known}',
  howToApprove: 'Run `keelson scar approve ID` to keep a proposed scar, or `keelson scar reject ID`.',
  testLine: 'test: {test}',
  pathsLine: 'paths: {paths}',
  missingField: '{file} is not used, since its frontmatter has no {field}. Add that, or delete the file.',
  newerScar: '{file} is not used, since it is in format {version}. Update Keelson.',
  unreadableScar: '{file} cannot be read ({cause}), so it is not used.',
  scarTooLarge: '{file} is over the limit of 64 KB for a scar, and is not used. Shorten it.',
  linkedFolder: '{file} leads out of the project through a link, so nothing is written.',
  lessonsHeading: 'Lessons',

  empty: 'must not be empty',
});
