import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('rules', {
  preface: 'Project rules. They override your defaults, and where two conflict the earlier wins.',
  theRest: 'For the rest, run `keelson rules load {id}`.',
  onlyNamed: '[{id}] applies ({description}). Run `keelson rules load {id}`.',
  moreOnRequest:
    'The project has {count|# more rule or note|# more rules and notes}. `keelson rules discover "<topic>"` finds them.',
  metaPrompt: `This project keeps rules, workflows and context for you.
1. memory_discover lists them. memory_load reads those that fit the task; pass each hash that you hold in knownHashes.
2. Follow what you loaded. Call memory_refer with the id of each constraint that shaped your work.
3. When the user wants a rule added or changed, call draft. It takes effect when they accept it.
4. End with \`keelson finish\` or memory_submit, or with memory_reject if the work broke a rule.
Where they conflict: PIN.md, then loaded rules, then this text, then your defaults.`,
  followWorkflow: 'Run `keelson rules load "{id}"`, and follow that workflow step by step.\n\n$ARGUMENTS',
  unsubmitted: 'This turn has not been submitted.',
  submitDuty: 'End a turn that needs no `keelson finish` with `keelson rules submit "<summary>"`.',
  submitNow: 'Call memory_submit with a one-line summary, or run `keelson rules submit "<summary>"`.',

  tooMany: '{folder} has more than {limit} rule files, and the rest are not read. Move some away.',
  tooLarge: '{file} is over the limit of 256 KB for a rule, and is not used. Split it.',
  linksOut: '{file} links to a file outside the project that is not Markdown, and is not read.',
  unreadable: '{file} cannot be read ({cause}), so its rules are not used.',
  nothingFound: 'No rule found. Rules are Markdown files such as .keelson/rules/coding/style.md.',
  noResources: 'There is no rule "{id}": the project has none.',
  unknownId: 'There is no rule "{id}". memory_discover lists the ids, such as: {known}',
  unchanged: '[{id}] has not changed.',
  recorded: 'Recorded.',
  contextReferred: '{id} is context, which has no constraints. Refer only to rules and workflows.',
  notLoaded: '{id} was not loaded in this session. Call memory_load first.',
  staleHash: '{id} has changed since you loaded it. Call memory_load again, then retry.',
  unknownConstraint: '{id} has no constraint "{constraint}". Retry with one of: {known}',

  oneOp: '`op` takes exactly one of create, update, rename, delete and discard.',
  unsafePath:
    '"{path}" is not a safe path in the library. Use one such as coding/style.md: letters, digits, dashes and dots, ending in .md.',
  linkedPath: '{path} leads out of .keelson/rules through a link, so nothing is written. Choose another path.',
  notInLibrary:
    '{id} is not in the library, and a draft cannot write outside it. Edit the file itself, or create a new rule.',
  reservedName: '{id} is a reserved name, and cannot be renamed.',
  alreadyThere: '{id} already exists. Use update.',
  alreadyDrafted: '{id} already has a draft. Update or discard that one.',
  holdsSecret: 'The text for {id} holds what looks like a secret. Take it out, since rules go into git.',
  drafted:
    'Nothing has changed yet. Tell the user that `keelson rules drafts` shows the draft, and `keelson rules accept {id}` puts it into effect.',
  discarded: 'The draft of {id} is discarded.',
  noDrafts: 'There is no draft.',
  whichDraft: 'Name one of the drafts: {known}',
  acceptOrDiscard: 'Run `keelson rules accept {id}` or `keelson rules discard {id}`.',
  staysPut: 'The draft of {id} changes a file that exists, so it stays in that library. Leave out --to.',
  draftConflicts:
    '{path} has changed since the draft was written, and the two conflict:\n{text}\nHave the draft written again, or run `keelson rules accept {id} --force` to use it as it is.',
  accepted: '{id} is accepted, in .keelson/rules. Commit that to share it.',
  acceptedForTeam: "{id} is accepted for the team's library, and holds for you from now on.",
  initAgain: 'Run `keelson init` to bring the slash commands up to date.',
  doneInPrompt: 'Keelson has handled that command itself, so do not run it. Only pass this on: {outcome}',
  packAdded: '{count|# rule was|# rules were} added to .keelson/rules. Edit or delete any of them.',

  noRemote: 'No team library is set. Put its git address in .keelson/config.jsonc, as plugins.rules.remote.',
  noSuchBranch: "The team's remote has no branch {branch}. Set plugins.rules.branch to one of: {known}",
  neverSynced: "The team's rules are not on this machine yet. Run `keelson rules sync`.",
  synced: "The team's library is up to date: {resources|# file|# files}, {changed} changed.",
  offline:
    "The team's remote cannot be reached ({cause}). The {resources|# file|# files} of the last sync stay in use.",
  syncToSend: 'Run `keelson rules sync` to send it to the team.',
  pushed: '{id} is pushed as the branch {branch}. Open a pull request for it.',
  waiting: '{id} waits for the team to merge {branch}.',
  merged: 'The team has merged {id}, from {branch}.',
  conflict:
    "{id} conflicts with the team's newer version, which now holds. Yours, from {branch}, is a draft again: see `keelson rules drafts`.",
  closed: "The branch {branch} is gone without {id} being merged, so the team's version holds. Yours is a draft again.",
  queued: '{id} is not sent yet. The next `keelson rules sync` pushes it as {branch}.',
  pushFailed: '{id} could not be pushed as {branch} ({cause}). The next `keelson rules sync` tries again.',
  trusted: "{count|# command|# commands} of the team's rules may now run.",

  violated: 'This breaks the rule {id} ({why}): {what}',
  forbiddenLine: 'the line `{text}` is not allowed.',
  lacks: 'the file has nothing that matches `{pattern}`.',
  tooLong: 'the file has {lines} lines, and the limit is {limit}.',
  tooBig: 'the file has {bytes} bytes, and the limit is {limit}.',
  newFile: 'no such file may be added.',
  notAlsoChanged: '{files} has to change too.',
  commandFailed: '`{command}` failed.\n{output}',
  commandTimedOut: '`{command}` did not end in {seconds|# second|# seconds}.',
  notRunHere: 'The check of {id}, `{command}`, was not run, since no project code runs here. `keelson check` runs it.',
  untrusted:
    "The check of {id}, `{command}`, comes from the team's library and was not run. A person can allow it with `keelson rules trust`.",
  noProgram: 'The check of {id}, `{command}`, was not run, since its program is missing. Install that.',
  failedBefore: 'The check of {id}, `{command}`, fails as it did before this change.',
  checkChanged: 'This change alters or removes the check of the rule {id}. Make sure that a person chose that.',
  rulesBroken: '{count|# project rule|# project rules} broken',
  unknownField: 'The check of {id} has the unknown field "{field}", so it is not run. The fields are: {known}.',
  emptyCheck: 'The check of {id} checks nothing. Indent one of these fields under `check:`: {known}.',
  badPattern: 'In the check of {id}, {field} is not a regular expression ({cause}), so it is not run.',
  badNumber: 'In the check of {id}, {field} is "{value}", so it is not run. Give a whole number above 0.',
  badValue: 'In the check of {id}, {field} is "{value}", so it is not run. Give one of: {known}.',
  slowPattern: 'A pattern in the check of {id} takes too long, so it is not run. Take out its nested repeats.',

  deadNoFiles: 'Dead: {id}. Its paths match no file.',
  deadNeverLoaded: 'Dead: {id}. It was not loaded in {sessions|# session|# sessions}.',
  deadNeverReferred:
    'Dead: {id}. Agents that named the rules they followed never named it, in {sessions|# session|# sessions}.',
  costly: 'Costly: {id}. It has about {tokens} tokens, and {tokensSent} were sent in all.',
});
