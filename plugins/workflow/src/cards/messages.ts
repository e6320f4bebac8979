import { defineMessages } from '@keelson/plugin-kit';

export const cards = defineMessages('workflow.card', {
  clarify: 'Clarify',
  shrink_scope: 'Shrink scope',
  options: 'Options',
  risk: 'Risk',
  execute: 'Execute',
  verify: 'Verify',
  fix: 'Fix',
  rollback: 'Rollback',
  nudge: 'Nudge',
  pause: 'Pause',
});

export const risks = defineMessages('workflow.risk', {
  access: 'who may do what',
  secrets: 'secrets',
  supply: 'dependencies',
  delivery: 'how the project is built and shipped',
  platform: 'where the project runs',
  governance: 'the rules that agents follow',
  data: 'stored data',
});

export const care = defineMessages('workflow.care', {
  access: 'Test that what must be refused still is.',
  secrets: 'Keep real values out of code, logs and your replies.',
  supply: 'Read the breaking changes, and let the package manager write the lockfile.',
  delivery: 'Keep every existing check, and publish nothing unasked.',
  platform: 'Say which platforms you could not test.',
  governance: 'Loosen no rule unasked.',
  data: 'A rollback restores files and not data: make the migration reversible, and run it on no real database.',
});

export const said = defineMessages('workflow.deal', {
  riskFirst: 'Risk, before the next edit: this touches {where}. {care}',
  riskIn: '{risk} ({files})',
  growsRisky: 'The work is growing into risky files that its plan did not have: {files}. Go on?',
  growsAgain: 'After three costly steps in a row ({steps}), the work is growing into {files}. Go on?',
  goOn: 'Go on',
  goOnMeans: 'The agent changes these files too.',
  leaveOut: 'Leave them out',
  leaveOutMeans: 'The agent finishes without changing them.',
  declined: 'The user chose to leave out {files}.',
  planWithout: 'Run `keelson plan` again without {files}, and tell the user what is left undone.',
  pauseAgent:
    'Keelson: pause. That was three costly steps in a row ({steps}). Before anything new, tell the user in three lines what is done, what is left and what is at risk.',
  pauseUser: 'Keelson: three costly steps came in a row ({steps}), so this is a good moment to look at {files}.',
  shrink:
    'This plan changes {count} source files in one piece. Unless it is one mechanical change, begin with the smallest part that can be checked, or split it into "tasks".',
  nudge:
    'Keelson: the earlier changes to {files} are still not verified. Ask the agent to finish them, or take them out with `keelson rollback`.',
  escalate:
    'Keelson: {tries} tries at finishing have failed. Stop patching. Tell the user what you tried, and ask whether to go on, change the approach, or undo the work with `keelson rollback`.',
  offer:
    'Keelson: to take the changes of this run out of {count|# file|# files} and keep your own edits, run `keelson rollback {run}`.',
  useRollback:
    "Keelson: to undo your last work, run `keelson rollback {run}`. Unlike git, it keeps the user's own edits, and can be undone.",
});
