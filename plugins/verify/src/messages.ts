import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('verify', {
  // Why a check is not a pass.
  exited: 'it exited with status {status}',
  killed: 'a signal ended it',
  testsFailed: '{count|# test|# tests} failed',
  failedUnderCover: '{count|# test|# tests} failed, although it exited with status 0',
  failedEarly: 'it failed before it reported any test',
  running: 'Running {commands}',
  fellSilent: 'it ended without reporting any test, although it reports them on the base',
  noTests: 'it ran no tests',
  allSkipped: 'it ran no tests: {count|the only one was|all # were} skipped',
  masked: '`{by}` hides the exit status of `{step}`',
  cannotFail: 'it runs no tests and nothing else that can fail',
  watchMode: 'it runs in watch mode and would never end',
  timedOut: 'it timed out after {seconds} s',
  tooMuchOutput: 'it was stopped after {megabytes} MB of output',
  missingPlugin: 'pytest has no plugin here that knows {option}',
  missingProgram: '{program} is not installed, or not found on the PATH',
  aProgram: 'a program that it needs',
  treeChanged: 'files changed each time it ran ({files}), so its evidence is stale',
  flaky: 'it is flaky: it failed and then passed on the same tree',
  alsoOnBase: '{why}, as it already did on the base',

  // The stage.
  nothingChanged: 'nothing changed',
  notAsked: 'checks were not run (--no-verify)',
  docsOnly: 'only documentation changed, so no project check is needed',
  noChecks: 'no check was found: add "checks" to .keelson/config.jsonc',
  notRunHere: 'no check has passed on these files: run `keelson finish`',
  didNotPass: '`{command}` did not pass: {why}',
  checksPassed: '{count|# check|# checks} passed',
  checksAndTestsPassed: '{count|# check|# checks} passed ({tests|# test|# tests})',
  redThenGreen: '{passed}; the new tests fail on the old code',
  cannotRun: '`{command}` cannot run here: {why}',
  leftFailing: '{tests} is left failing, as ordered',
  notProven: 'The checks pass, but the change is not proven: {why}.',
  askForTest:
    'Before you stop: {why}. Add a test that fails without the change, and run `keelson finish` again. If no test can show it, run `keelson finish --untested "<why>"`.',
  askForTestOrKind:
    'Before you stop: {why}. Add a test that fails without the change, and run `keelson finish` again. If behaviour is meant to stay as it was, run `keelson finish --kind refactor`. If no test can show it, run `keelson finish --untested "<why>"`.',
  askForChange:
    'Before you stop: {why}. Make the change that was asked for, and run `keelson finish` again. If no code has to change, run `keelson finish --untested "<why>"`.',
  conflictMarkers: 'it found conflict markers',
  checkFailed: '`{command}` did not pass: {why}.\n{excerpt}',
  addedCheckFailed: '`{command}` did not pass: {why}.\n{addedFor}\n{excerpt}',
  repairCode: 'Fix the cause, without weakening the tests, until `{command}` passes.',
  repairTarget:
    'This failed before your change too, and the request is to mend it. Fix the cause, without weakening the tests, until `{command}` passes. If it is no part of the request, say so with `keelson finish --partial "<what still fails>"`.',
  repairReused:
    '{repair} No file has changed since it last ran. If the cause lay outside the files, run `keelson verify --fresh`.',
  repairProof: 'Add a test that runs the change and fails without it.',
  repairCommand: 'Make `{command}` run real tests once and exit with their status.',
  repairProgram: 'Install what `{command}` needs, or correct the command.',
  repairTimeout: 'Find what hangs. If the check is only slow, ask the user to raise the `timeoutSeconds` option.',

  // Findings.
  flakyCheck: '`{command}` is flaky: it failed and then passed on the same tree.',
  flakyTests: 'Flaky under `{command}`, failing and then passing on the same tree: {tests}.',
  failedOnBase: '`{command}` already failed on the base, so the change is not blamed.',
  testsFailedOnBase: 'Already failing on the base under `{command}`, so the change is not blamed: {tests}.',
  newTestSkipped: 'A new test was skipped, so it shows nothing: {names}.',
  newTestNotRun: 'A new test did not run, since no command of the project collects it: {names}.',
  bent: 'A test that was failing passes only because it or its set-up was changed: {tests}.',
  notUsedThere: 'the request names {place}, which does not use the new code',
  bentBecause: 'A test that was failing passes only because it was changed: {tests}. The agent says: {why}',
  silencedRepair:
    'A test that was failing no longer runs: {tests}. Let it run, and fix the code. If the user ordered this, run `keelson finish --ordered "<their words>"`. If it should never have run, run `keelson finish --wrong-test "<why>"`.',
  bentRepair:
    'A test that was failing passes only because it or its set-up was changed: {tests}. As it was, it still fails. Put it back and fix the code. If the user ordered this, run `keelson finish --ordered "<their words>"`. If the test itself was wrong, run `keelson finish --wrong-test "<why>"`.',

  // Commands.
  checkRequest: 'Check the changes since {base}',
  cleanTree: 'Nothing changed since {base}. To check a branch, give the one that it started from: --base main',
  stagedWithoutGit: '--staged needs a git repository, and {folder} is not the top of one.',
  cannotWrite: '{file} cannot be written ({cause}). Give another path.',
  noRun: 'No run with changes has finished here yet. Run `keelson check` or `keelson finish` first.',
  runHasNoVerification: 'Run {run} has not finished with a verification. Run `keelson finish`, or name another run.',
  noSuchCriterion: 'Run {run} has no criterion {number} without a check. `keelson ready` lists them.',
  confirmed: 'Confirmed: {text}',
});
