import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('gates', {
  finishHint:
    "Keelson: after your last edit, run `keelson finish` in the shell. It reviews the change and runs the project's tests, so you need no last test run of your own. Stop only after it.",
  planHint: 'If more than 3 files will change, not counting their tests and docs, Keelson asks for a plan first.',

  planForMany: 'More than {limit} files are changing, so this needs a plan.',
  planForSensitive: '{path} is a sensitive file ({kind}), so changing it needs a plan.',
  planForRegulated: 'This is regulated work, so it needs a plan before the first edit.',
  planForForced: 'The user asked for a governed run, so it needs a plan before the first edit.',
  planForStrict: 'This project needs a plan before any edit.',
  planCall:
    'Run this once in the shell, with every … filled in and all the files that you will change, then go on:\nkeelson plan <<\'EOF\'\n{example}\nEOF\n"check" is optional: a shell command that exits 0 when the criterion holds.',
  planAhead: 'Keelson: {why} {call}',
  outsidePlan: '{path} is not in the plan.',
  planAgain: 'Run `keelson plan` again with the whole plan, adding {path} to "files".',
  stageHeld: 'No file may change while {stage} is blocked: {why}',

  unread: 'You have not read {path} in this session.',
  changedSinceRead:
    '{path} has changed since you read it, and not during a command of yours. The user, an editor or a background job may have work in it.',
  arrivedSinceRead: 'Your `{command}` brought another version of {path} than the one that you read.',
  boardFirst: 'This project wants evidence before a list of tasks, and nothing has been read yet.',
  lookFirst: 'Read or search the code that the task is about, then call it again.',
  plainSearch: 'This project searches with codesearch, not {tool}.',
  codesearchText:
    'Run `keelson codesearch "<name, text or words>"`. Add --regex for a pattern, or --path "<glob>" to narrow it.',
  codesearchFiles: 'Run `keelson codesearch --path "<glob>"` to list files.',
  readIt:
    'Nothing ran. Read {path} (the read tool, `cat` or `sed -n`; the part that you change is enough), then repeat this call.',

  loses: '`{program}` {loss}.',
  lossFiles: 'deletes or overwrites {target}, which git cannot bring back',
  lossUncommitted: 'discards uncommitted work in {target}',
  lossHistory: 'discards commits or stashes',
  lossRemote: 'overwrites or deletes something on a remote',
  lossData: 'deletes data for good',
  lossInfrastructure: 'removes infrastructure',
  lossDisk: 'overwrites a disk',
  lossProcesses: 'ends every process that goes by {target}, whoever started it',
  lossHooks: "switches off the project's git hooks ({target})",
  lossUnknownTarget: 'deletes a target that cannot be told before it runs',
  lossOther: 'loses what cannot be brought back ({kind})',
  theProject: 'the project',
  keptCopy:
    'Keelson kept a copy of {files} before the agent removed or replaced it. `keelson rollback` brings it back.',
  askTheUser: 'Ask the user, or use a form that loses nothing.',

  ownFile: "{path} is part of Keelson's governance, which only the user may change.",
  hookEntries: "This change to {path} could remove or switch off Keelson's hooks, which only the user may do.",
  ownCommand: "`keelson {command}` is the user's to run.",
  offSwitch: "{name} is the user's switch.",
  changingHooksPath: 'Changing core.hooksPath',
  settingHooksPath: 'Setting core.hooksPath',
  skipsGitHooks: "{how} skips the project's git hooks, which only the user may do.",
  proposeScar: 'Run `keelson scar propose --help` to propose a scar. The user approves, changes and retires them.',
  draftRule: 'Propose the change with the `draft` tool, or see `keelson rules draft --help`. The user then accepts it.',
  tellTheUser: 'Leave it as it is. If it has to change, tell the user what and why, and they can do it.',
  editSettings: "Use the edit tool, and leave Keelson's hook entries as they are.",
  unsafeCheck: 'The plan has a check that Keelson will not run: {why}',
  replaceCheck: 'Run `keelson plan` again, with checks that only test.',
  secretInCheck: 'The plan has a check that holds a secret, which Keelson does not store: {command}',
  readSecret: 'Run `keelson plan` again, with a check that reads the value from a variable or a file.',
  undoOwnFile: 'Undo the change to {path}.',
  keepGitHooks: 'Run it without that. If a hook fails, fix the cause or tell the user.',
  hooksRemoved:
    "A command of the agent's removed or switched off Keelson's hooks in {path}. `keelson init` puts them back.",
  recordLost:
    "Keelson's record of this turn was deleted, as `git clean -x` does. The turn's changes are still verified, but cannot be rolled back.",
  nested: 'Keelson does not review or verify {path}, which is in a repository of its own. Run `keelson check` there.',
  stashesState: "`git stash --all` would take away Keelson's record of this session.",
  stashUntracked: 'Use `git stash --include-untracked`.',
  badPrograms: '.keelson/config.jsonc: these rows of plugins.gates.programs are ignored until corrected: {problems}',

  unfinished: 'The changes to {files} have not been verified.',
  stale: 'Files changed after `keelson finish`, so its evidence is stale: {files}.',
  finishFailed: '`keelson finish` did not pass: {why}',
  andMore: '{files} and {count} more',
  awaitFinish:
    '`keelson finish` is still running. Run it again to wait for its verdict, or tell the user only that the checks are still running.',
  runFinish:
    'Run `keelson finish` in the shell. If the work cannot be completed, run `keelson finish --partial "<what is left>"` or `keelson finish --blocked "<why>"`, and tell the user.',
  fixAndFinish:
    'Fix that, then run `keelson finish` again. If you cannot, run `keelson finish --partial "<what is left>"` or `keelson finish --blocked "<why>"`, and tell the user.',
  anyWork: 'the repair, or more work',
  stopAgain: 'stopping again without it',
  openChanges: 'Keelson: the changes so far are not verified yet.',
  finishWithheld:
    'Keelson: the changes are not verified, because the host did not let the agent run `keelson finish`. Run it yourself, or allow that command.',
  dirtyTree: 'This project wants work committed before a stop: {files}.',
  commit: 'Commit those files.',
  commitAndPush: 'Commit those files, and push the branch.',
  unpushed: 'This project wants commits pushed before a stop.',
  push: 'Push the branch. If that fails, ask the user what to do.',

  failedTwice:
    'bottom_design_failure: "{failure}" has now failed twice. Do not patch again: reread the code and the request, and find the cause. An unchanged retry is refused.',
  unchangedRetry: '"{failure}" has failed twice, and no file has changed since.',
  rethink:
    'Find the cause and change the code, or state a new approach with `keelson plan`. If you cannot, run `keelson finish --blocked "<why>"`.',
  fixWithoutTest: '"{failure}" failed twice in this run, and no test was added to keep it from coming back.',

  waivedInPrompt: 'The user has waived the Keelson rule "{code}" for this run. Go on with the work that it held up.',
  waived: 'Waived {code} for run {run}.',
  notWaived:
    'Keelson waived nothing. To pass a rule, send `keelson waive CODE` alone, or put the reason after a colon.',
  noRun: 'There is no run here to waive anything in.',
  nothingToWaive: 'Run {run} has met no block. Name the rule: `keelson waive CODE`.',
  noReason: 'no reason given',
  planPurpose: 'part of: {request}',
});
