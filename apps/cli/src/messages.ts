import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('cli', {
  noFolder: '{folder} is not a folder. Give -C the folder of a project.',
  unreadable: '{file} cannot be read: {cause}.',
  tooLarge: '{file} is over {limit}, which is the limit.',
  badConfig: '{file}:{line}: {problem}. Correct that line.',
  unknownKey: '"{key}" is not a setting. The settings are {known}',
  configIgnored: '{why} Until then Keelson refuses nothing.',
  configDisputed:
    '{file} changed while the agent was running a command, so the earlier settings still apply. If the change is yours, run `keelson trust`.',
  internal: 'Keelson failed: {cause}. This is a bug in Keelson. KEELSON_DEBUG=1 shows where.',

  unknownPlugin:
    'The plugin "{name}" is not built in, a file or an installed package. Write a file as ./{name}, or see `keelson plugin list`.',
  pluginNotFound: 'The plugin file {name} does not exist. Correct the path, or run `keelson plugin remove {name}`.',
  untrusted: 'The plugin {name} is new or has changed, so it was not loaded. Read it, then run `keelson trust`.',
  pluginUnloadable: '{name} could not be loaded: {cause}.',
  pluginTooSlow: 'it did not load within {seconds} seconds',
  notInConfig: 'No plugin "{name}" is in use here. See `keelson plugin list`.',
  pluginOn: '{name} is on.',
  pluginOff: '{name} is off.',
  trusted: 'Trusted the present config{plugins}.',

  hookFailed: 'Keelson could not check this step, and your work goes on. {why}',
  strictFailure: 'Keelson cannot keep its record, and strict mode allows no change without one. Tell the user: {why}',
  noSuchHost: 'There is no host "{name}". The hosts are: {known}.',
  emptyPayload: '`keelson hook` got no input. It expects one JSON payload from the host on stdin.',
  badPayload: 'The input to `keelson hook` is not JSON ({cause}).',
  switchedOff: 'Keelson is off in this project. `keelson on` turns it on again.',
  switchedOn: 'Keelson is on in this project.',

  noDocument: '`keelson {name}` needs JSON or YAML, as a file or on stdin. See `keelson {name} --help`.',
  badBatchLine: 'Line {line} of the input is not a JSON string.',
  fields: 'Fields:',
  interrupted: 'Interrupted.',
  notANumber: 'It must be a number.',

  nothingToChange: 'Keelson is already set up. Nothing was changed.',
  confirm: 'Make these changes? [y/N] ',
  needsConsent: 'Nothing was changed. Run this again with --yes to make these changes.',
  declined: 'Nothing was changed.',
  installed: 'Changed {count|# file|# files}. Keelson governs the next session that you start here.',
  unwritable: '{file} cannot be written ({cause}). Nothing was changed. Make it writable and run this again.',

  notATranscript: '{file} holds no session that Keelson can read. Give a transcript that one of these saved: {known}.',
  replayed: '{turns|# turn|# turns} and {calls|# call|# calls} in {mode} mode: {stops|# stop|# stops}.',
});
