import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('evolution', {
  nothingChanged: 'no lesson to keep: nothing changed',
  noFailure: 'no lesson to keep: nothing refused the work',
  oneOff: 'no lesson to keep: no failure lasted or came back',
  notTheWork: 'no lesson to keep: what stopped the run says nothing about the code',
  guidanceChanged: 'the run changed what later runs are told: {files}',
  proposed: 'lesson proposed, not saved: {rule}',
  needsApproval:
    "A scar is proposed in this run's record, and nothing was written to the project: writeback needs a person's approval, which Keelson cannot take yet.",

  haltPattern: 'The agent ran into the gate {code} {times} times without repairing it: {why}',
  haltRule: 'When {code} blocks a call, repair it before trying again: {repair}',
  checkPattern: '`{command}` failed on {attempts|# attempt|# different attempts} at changing {files}.',
  checkPatternUnchanged: '`{command}` failed, and the run left no change.',
  checkRule: 'Run `{command}` before finishing a change to {files}.',
  checkRuleUnchanged: 'Run `{command}` before calling the work done.',
  reviewPattern: 'The run ended refused in review, for {code}: {why}',
  reviewRule: 'Leave no {code} finding when changing {files}.',
  andMore: '{listed} and {count} more',
});
