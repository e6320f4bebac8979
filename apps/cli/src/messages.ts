import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('cli', {
  noFolder: '{folder} is not a folder. Give -C the folder of a project.',
  unreadable: '{file} cannot be read: {cause}.',
  tooLarge: '{file} is over {limit}, which is the limit.',
  badConfig: '{file}:{line}: {problem}. Correct that line.',
  unknownKey: '"{key}" is not a setting. The settings are {known}',
  unknownOption: '{file}:{line}: {plugin} has no option "{key}", so it is ignored.',
  newerConfig: 'this Keelson reads version {version}, so update Keelson',
  notAnEntry: 'expected true, false or an object of options',
  didYouMean: '{sentence} Did you mean "{word}"?',
  configIgnored: '{why} Until then Keelson refuses nothing.',
  configDisputed:
    '{file} changed while the agent was running a command, so the earlier settings still apply. If the change is yours, run `keelson trust`.',
  internal: 'Keelson failed: {cause}. This is a bug in Keelson. KEELSON_DEBUG=1 shows where.',

  unknownPlugin:
    'The plugin "{name}" is not built in, a file or an installed package. Write a file as ./{name}, or see `keelson plugin list`.',
  pluginNotFound: 'The plugin file {name} does not exist. Correct the path, or run `keelson plugin remove {name}`.',
  pluginNotBuilt: 'The plugin {name} has no {file}. Build it, then try again.',
  optionalMissing:
    'The plugin {name} is not installed with Keelson. Install {package} in the project or beside Keelson, then run `keelson plugin add {name}`.',
  needsOptional: '`keelson {command}` comes with the plugin {name}. Run `keelson plugin add {name}` first.',
  incompatible: '{name} {version} needs Keelson {range} and this is {present}, so it is not used.',
  wrongName: '{package} calls itself "{name}", so it cannot replace the bundled plugin.',
  ownVersion: 'version {version} from the project',
  ownVersionWaits: 'the project has version {version}, which `keelson trust` puts in use',
  pluginUpdated: '{name} is on, in version {version} from the project.',
  untrusted: 'The plugin {name} is new or has changed, so it was not loaded. Read it, then run `keelson trust`.',
  pluginUnloadable: '{name} could not be loaded: {cause}.',
  pluginTooSlow: 'it did not load within {seconds} seconds',
  notInConfig: 'No plugin "{name}" is in use here. See `keelson plugin list`.',
  pluginOn: '{name} is on.',
  pluginOff: '{name} is off.',
  optionHeld:
    'The setting {setting} reaches outside the project, so it was left out. If it is yours, run `keelson trust`.',
  trusted: 'Trusted the present config.',
  trustedWith: 'Trusted the present config, {plugins}.',

  hookFailed: 'Keelson could not check this step, and your work goes on. {why}',
  noSuchHost:
    'There is no host "{name}". The hosts are: {known}. If a plugin of the project brings it, see `keelson plugin list`.',
  adapterFailed: 'The adapter of the host "{host}" failed: {cause}.',
  badAction: 'The adapter of the host "{host}" gave an invalid action: {problems}.',
  emptyPayload: '`keelson hook` got no input. It expects one JSON payload from the host on stdin.',
  badPayload: 'The input to `keelson hook` is not JSON ({cause}).',
  switchedOff: 'Keelson is off in this project. `keelson on` turns it on again.',
  switchedOn: 'Keelson is on in this project.',

  noDocument: '`keelson {name}` needs JSON or YAML, as a file or on stdin. See `keelson {name} --help`.',
  badBatchLine: 'Line {line} of the input is not a JSON string.',
  fields: 'Fields:',
  noSuchShell: 'There is no completion for "{shell}". The shells are: {known}.',
  badPluginName:
    '"{name}" cannot name a plugin. Use lower-case letters, digits and dashes, and no name that is built in.',
  folderInUse: '{folder} already has files. Name a new or empty folder.',
  scaffolded:
    'Made {folder}. Next:\n  cd {folder} && npm install && npm test\nThen, in a project:\n  keelson plugin add {path}',
  interrupted: 'Interrupted.',
  notANumber: 'It must be a number.',

  nothingToChange: 'Keelson is already set up. Nothing was changed.',
  confirm: 'Make these changes? (d shows the diff) [y/N/d] ',
  needsConsent:
    'Nothing was changed. Run this again with --yes to make these changes, or with --dry-run to see the diff.',
  declined: 'Nothing was changed.',
  installed: 'Changed {count|# file|# files}. Keelson governs the next session that you start here.',
  unwritable: '{file} cannot be written ({cause}). Nothing was changed. Make it writable and run this again.',

  notATranscript: '{file} holds no session that Keelson can read. Give a transcript that one of these saved: {known}.',
  replayed: '{turns|# turn|# turns} and {calls|# call|# calls} in {mode} mode: {stops|# stop|# stops}.',
  theInput: 'The input',
  theArgument: 'the argument',
  stopInTurn: 'turn {turn}: {verdict} {code}',
  stopAtCall: 'turn {turn}: {verdict} {code} at {call}',
  noSuchLanguage: 'There is no translation for "{language}". The languages are: {known}.',
});
