import { defineMessages } from '@keelson/plugin-kit';

export const words = defineMessages('report.stats', {
  heading: '{count|# run|# runs} since {day}: {verdicts}',
  verdict: '{count} {verdict}',
  unreadable: 'unreadable',
  blocks: 'Stopped',
  findings: 'Found in review',
  waived: 'Waived or accepted',
  observed: 'Would have been blocked',
  released: 'Let go unrepaired',
  others: '{count} more',
  cost: 'What Keelson cost',
  hooks: 'Hooks',
  hookTimes: '{total} in {calls|# call|# calls}; half under {median}, 95% under {slow}',
  commands: 'Review and closing',
  checks: 'Your own checks',
  tokens: 'Text for the agent',
  tokenCounts: 'about {total} tokens, {each} a run',
  workers: 'Workers',
  workerTokens: '{input} input and {output} output tokens',

  pruned: 'Removed {runs|# run|# runs}, and freed {megabytes} MB. {kept|# is|# are} kept.',
  wouldPrune: 'Would remove {runs|# run|# runs}, and keep {kept}.',
  cap: 'The oldest also go when the state is over {megabytes} MB, or over a tenth of the free disk.',
  rule: 'A run goes when nothing has happened in it for {days|# day|# days} and it is not among the newest {runs}.',
});
