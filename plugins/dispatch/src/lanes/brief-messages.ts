import { defineMessages } from '@keelson/plugin-kit';

export const words = defineMessages('dispatch.brief', {
  task: 'Task',
  part: 'Your part: {subject}',
  rules:
    'Make the change in the current folder, a copy of the project. Do not commit. When you exit with status 0, Keelson reviews the diff and runs the checks. Do not weaken, skip or delete tests to make them pass.',
  noFinish: 'Do not run `keelson plan` or `keelson finish`, whatever other instructions say. Just end your turn.',
  others:
    'Other workers do the other parts at the same time. Do only yours, and change only your files and their tests.',
  subagent:
    'Other agents work in this folder at the same time. Do only your part, and leave `keelson finish` to the main agent.',
  merged: 'This folder now holds the work of all parts together. Mend the failure below, in whichever files it lies.',
  conflict:
    'Your first try conflicted with other work in {files}. That work is in this folder now. Do your part again and keep it.',
  refused: 'Your last attempt was refused',
  stillHere: 'Its changes are still in this folder.',
  doneWhen: 'Done when',
  passes: '`{check}` passes',
  outOfScope: 'Out of scope',
  files: 'Files to change',
  builtOn: 'Already done, and in this folder',
  hints: 'Places that may matter (hints from the code graph)',
  notes: 'Notes from earlier work (may be out of date)',
  guidance: "The project's rules",
  owner: 'How to work ({name})',
  answer: 'Your answer',
  schema: 'End your output with one JSON value that fits this JSON Schema:',

  draft:
    'Plan this task for workers that run in parallel, each in its own copy of the project. Read what you need, and change nothing. Answer with the plan alone, as JSON of this shape:',
  draftRules:
    'Give a small job one task. Split a larger one into tasks that share no file, each with a subject that is enough to work from. Name in dependsOn only the tasks whose result one needs. A check is a shell command that exits 0 once the work is right; leave it out if you have none. An estimate is in seconds.',
  draftChecks: "The project's own checks run anyway: {commands}",
});
