import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('memory', {
  empty: 'There is nothing to memorize. Give the text: `keelson memorize "..."`.',
  tooLong: 'A memory holds up to {limit} characters, and this has {length}. Store each fact on its own.',
  noSuchMemory: 'No memory here has that id or text. `keelson recall "..."` shows the ids.',
  newerStore: '{file} has memory format {version}, which is newer than this Keelson reads. Update Keelson.',
  unusableStore: 'The memory in {file} cannot be used: {cause}. {fix}',
  fixBusy: 'Another process is holding it, so try again.',
  fixAccess:
    'Check that this process may write to that folder, and that the disk has room. Or move the file away, to start afresh.',
  noSqlite: 'Memory needs the package libsql, which did not load: {cause}. Install Keelson again.',
  foreignUnread: 'The memory of {folder} is passed over, since it cannot be read: {cause}',
  noForeignMemory: '{folder} has no memory. Check the path, which starts from this project.',
  badDiscipline:
    '"{name}" is no name for a discipline. Use up to 40 letters, digits and dashes, beginning with a letter.',
  noDiscipline: 'There is no discipline @{name}. `keelson memorize "@{name} ..."` starts it.',
  whichDiscipline: 'Name the discipline, and give one of --enable and --disable.',
  noSuchFile: '{file} is not a file in this project, so no memory can be tied to it.',
  badLine:
    '{file}:{line} is not a memory ({cause}), so nothing was imported. Each line is a JSON object with a "text".',
  newerExport: '{file}:{line} is in format {version}, so nothing was imported. Update Keelson.',
  unreadableImport: '{file} cannot be read ({cause}), so nothing was imported.',
  importTooLarge: '{file} is over the limit of 256 MB. Split it between lines.',
  unwritableExport: '{file} cannot be written: {cause}',
  setAside: 'The memory in {file} is damaged ({cause}). The file is kept, and an empty memory takes its place.',

  stored: 'Memorized as {id}.',
  merged: 'Already memorized as {id}.',
  redacted: 'A secret in it was left out.',
  forgotten: 'Forgot {id}.',
  storedIn: 'It belongs to the discipline @{name}.',
  tied: 'It is marked stale when one of these changes: {files}',
  stale: '(stale: {files} changed since)',
  fromProject: '(from {folder})',
  exported: '{count|# memory|# memories} written to {file}.',
  imported: '{added|# memory|# memories} added, and {merged} already there.',
  inDefault: 'The default store has {count|# memory|# memories}.',
  inDiscipline: '@{name} has {count|# memory|# memories}.',
  inDisabled: '@{name} has {count|# memory|# memories}, read only when it is named.',
  noDisciplines: 'There is no discipline. `keelson memorize "@name ..."` starts one.',
  keptDamaged: 'Set aside as damaged: {file}',
  noHits: 'No memory matches.',

  recalled: '{count|# memory|# memories} recalled',
  preface: 'Keelson recalls these project notes. They may be out of date, so check before you rely on one:',
  standingPreface: 'The user has said this before, and should not have to say it again. The newest is first, and wins:',
  olderStanding: '`keelson discipline @always` lists {count|# older one|# older ones} too.',

  askForFact:
    'If the user corrected you, or stated something that holds beyond this task, keep it in one line before you stop: `keelson memorize "@always <it>"`.',
  keptFromPrompt: 'Keelson has stored this for later sessions, so do not store it again: {text}',
  kept: 'Keelson will remember: "{text}" (`keelson forget {id}` erases it.)',
  saidTwice:
    'This has come up twice: "{text}" Keelson remembers it on this machine. Say `keelson rules accept {id}` to make it a rule for the team.',
  draftReason: 'The user gave this correction more than once.',
});

/** The id of the one warning that must always reach the user. */
export const SET_ASIDE = 'memory.setAside';
