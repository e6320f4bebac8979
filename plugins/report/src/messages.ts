import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('report', {
  noRuns: 'Keelson has no run in this project yet.',
  noRunsListed: 'No run has changed a file. `keelson runs --all` lists the others too.',
  noRunsOnBranch: 'No run made the changes since {ref}. Run `keelson check --base {ref}`, and then this again.',
  runOrBase: 'A report is of one run or of a branch. Give the id of a run, or --base.',
  heading: 'Run {run} ({host}, {mode}): {state}',
  changed: 'Changed: {files}',
  rolledBack: 'Its changes were rolled back. `keelson rollback --undo {run}` puts them back.',
  waitsForRepair: 'Waiting for a repair. `keelson why` explains it.',
  waitsForFinish: 'Waiting for `keelson finish`.',
  waitsForRestart: 'The command was interrupted. Run it again: the checks that passed are kept.',
  interrupted: 'interrupted',
  waitsForWork: 'Waiting for the work.',

  written: 'Wrote {file}.',
  unwritable: '{file} cannot be written: {cause}. Name a file in a folder that you can write to.',

  intact: 'The log of run {run} is intact: {entries|# entry|# entries}.',
  damaged: '{file}: line {line}: {problem}. The {entries|# entry|# entries} before it can be trusted.',

  noBlock: 'Run {run} has met no block.',
  rule: '{code}, a rule of {plugin}: {ruling} at {at}',
  repair: 'Repair ({owner}): {action}',
  waive: 'To let it pass in this run, the user types `{command}`, in a terminal or as a prompt.',
  deny: 'refused',
  ask: 'put to the user',
  halt: 'refused, and the turn was ended',
  released: 'the agent was let go without complying',
  observed: 'it would have been blocked',
  waived: 'waived',
});
