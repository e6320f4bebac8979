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
  setAside: 'The memory in {file} is damaged ({cause}). The file is kept, and an empty memory takes its place.',

  stored: 'Memorized as {id}.',
  merged: 'Already memorized as {id}.',
  redacted: 'A secret in it was left out.',
  forgotten: 'Forgot {id}.',
  noHits: 'No memory matches.',

  nothingStored: 'nothing has been memorized in this project',
  noBudget: 'budgetTokens is 0',
  recalled: '{count|# memory|# memories} recalled',
  preface: 'Keelson recalls these project notes. They may be out of date, so check before you rely on one:',
});
