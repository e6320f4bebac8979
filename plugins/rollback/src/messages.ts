import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('rollback', {
  noRun: 'No recent run changed your files. To name an older one, see `keelson status` or `keelson stats`.',
  noRollback: 'There is no rollback to undo.',
  notApplied: 'Run {run} worked in a copy and was never applied, so your files hold nothing of it.',
  onlyRead: 'Run {run} only judged changes that were already there, so it has none of its own to roll back.',
  noCheckpoint: 'The checkpoint of run {run} is gone, so nothing was changed. Use git to restore the files. ({cause})',
  newerFormat:
    '{file} is damaged or from a newer Keelson, so nothing was changed. Update Keelson, or delete its folder.',

  rolledBack: 'Rolled back {count|# file|# files} of run {run}: {request}',
  wouldRollBack: 'This would roll back {count|# file|# files} of run {run}: {request}',
  undone: 'Put the changes of run {run} back into {count|# file|# files}: {request}',
  wouldUndo: 'This would put the changes of run {run} back into {count|# file|# files}: {request}',
  nothing: 'No file was changed for run {run}: {request}',

  restored: 'restored',
  merged: 'restored, and other edits kept',
  removed: 'removed',
  unchanged: 'already as it should be',
  kept: 'kept: it changed while a command ran, so it may be yours',
  moved_in: 'kept: it was moved in from elsewhere, and may be the only copy',
  committed: 'kept: it was committed before the last request',
  overwritten: 'changed while a command ran. Git ignores it, and there was no room for a copy, so it cannot come back',
  conflict: 'left alone: later edits overlap with this change',
  in_the_way: 'left alone: something else is in its place',
  no_checkpoint: 'left alone: no copy of it was kept',
  failed: 'could not be written',
  more: '… and {count} more. `--json` lists them all.',
  otherVersion: 'The version that was not written is in {file}',
  leftAlone: '{count|# file was|# files were} left alone.',
  beyondReach: 'Where no copy was kept, Keelson cannot bring back what the file held before the run.',
  stillStaged:
    "Git's index could not be changed, so it may still hold the run's work. Look at `git status` before you commit. ({cause})",
  howToTakeAll: 'To take out the kept changes too: `keelson rollback --all {run}`',
  howToUndo: 'To undo this: `keelson rollback --undo {run}`',
});
