import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('install-kit', {
  badAssetName:
    'The plugin {owner} offers "{name}", which cannot name a file. Use up to 64 lower-case letters, digits and dashes.',
  fileNotObject: '{file}:{line}: the file must be an object. Correct that line, and run this again.',
  notObject: '{file}:{line}: {place} must be an object. Correct that line, and run this again.',
  notList: '{file}:{line}: {place} must be a list. Correct that line, and run this again.',

  hooksMissing: '{file} has no Keelson hook for {events}.',
  hookAltered: "Keelson's {event} hook in {file} is not the one that this version installs.",
  hookNarrowed: "Keelson's {event} hook in {file} is limited to {matcher}, so other tools pass unseen.",
  removeMatcher: 'Set its matcher to "*".',
  handWritten: 'The {event} hook in {file} was written by hand, so it was not fired.',
  replaceHook: 'To have it checked, delete it and run `{init}`.',
  runInit: 'Run `{init}`.',
  notPlainJson: '{file}:{line} has a comment or a trailing comma, so {host} ignores the whole file, hooks included.',
  makePlain: 'Make the file plain JSON.',
  repairFile: 'Repair the file. Until then {host} runs none of its hooks.',
});
