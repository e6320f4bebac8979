import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('reply', {
  contradicted: 'The reply says “{said}”, but {record}.',
  failed: '`{command}` did not pass when it last ran',
  neverRan: 'nothing in this session ran such a check',
  fewerRan: '`{command}` has {count|# test|# tests}',
  noTestAdded: 'no test was added',
  fewerAdded: 'the change adds at most {count|# test|# tests}',
  noSuchFile: 'there is no {path}',
  fileUnchanged: '{path} has not changed',
  nothingChanged: 'no file has changed',
  nothingChangedSince: 'no file has changed since the last prompt',
  unshown: 'no test shows the change: {why}',
  notCommitted: 'no commit was made, and {path} still differs from the last one',
  notPushed: 'the last commit is on no remote',
  untiedItem: 'Nothing in the change is about item {number} of the request: “{text}”.',
  notMade: 'The request asks for {name}, which is not in the change.',
  untiedBox: 'A box in {path} was ticked, but nothing in the change is about it: “{text}”.',

  repairClaim: 'Make it true, or reply again with what really happened.',
  repairItem:
    'Do it, or say in your reply that it is left. If it is done, say where: `keelson finish --done "<its number or words>: <file>"`.',
  sameReply: 'Giving the same reply. The user would then be told that it is not true.',
  saysLeft: 'The agent says: “{words}”',
  statedDone: 'Not seen in the change, but done by the agent’s word: “{words}”.',
});
