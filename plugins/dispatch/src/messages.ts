import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('dispatch', {
  noWorker: 'There is no worker for this task. Name one with --exec "<shell command>".',
  badPlan: '{file} is not a valid plan: {problems}. See `keelson plan --help`.',

  nothingChanged: 'no file changed',
  changed: '{count|# file|# files} changed',
  workerChanged: 'attempt {attempt}: {count|# file|# files} changed',

  crashed: 'The worker for "{task}" ended with {ending}.{output}',
  exitStatus: 'exit status {status}',
  killed: 'a signal',
  timedOut: 'The worker for "{task}" did not end within {seconds} seconds.{output}',
  repairWorker: 'Correct the worker command. Its whole output is in {file}.',
  unchanged: 'The worker changed no file.',
  repairUnchanged:
    'Give a worker that makes the change. It runs in a copy of the project, so it must use relative paths.',

  ignoredNotApplied:
    'The worker made this, but git ignores it, so it stays in the copy. The checks may have relied on it.',

  goingBack: 'attempt {attempt} did not pass',
  sentBack: 'back to Execution, with the failure',
  interrupted: 'the run was interrupted',
  conflict: 'it would overwrite your own {files}',
  notApplied: 'The verified change could not be written ({cause}). Apply it with `git apply {patch}`.',
  closedAs: 'Verdict: {verdict}.',
  patchKept: "The worker's change is kept in {patch}.",
});
