import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('fetch-inventory', {
  found: '{count|# capability|# capabilities}',
  foundWithWarnings: '{count|# capability|# capabilities}, {warnings|# warning|# warnings}: see `keelson inventory`',
  expired: 'The list of your global agents and skills was over {days} days old, so Keelson made it again.',
  removed_hook:
    'The hook "{name}" was removed or switched off, and the request does not ask for that. Restore it, or say why it goes.',
  removed_skill:
    'The skill "{name}" was removed or switched off, and the request does not ask for that. Restore it, or say why it goes.',
  removed_mcp:
    'The MCP server "{name}" was removed or switched off, and the request does not ask for that. Restore it, or say why it goes.',
  removed_permission:
    'The permission "{name}" was removed or switched off, and the request does not ask for that. Restore it, or say why it goes.',
  removed_script:
    'The script "{name}" was removed or switched off, and the request does not ask for that. Restore it, or say why it goes.',
  removedUnseen:
    "Files that git ignores have lost {count} of the project's {total} hooks, skills, servers, permissions and scripts, and the request does not ask for that. Restore them, or say why they go.",
  serverUnfit: 'The MCP server "{name}" may not work: {why}. {suggestion}',

  onPath: 'on PATH',
  notOnPath: 'not on PATH',
  switchedOff: 'switched off in its config',
  unset: '{name} is not set',
  remote: 'remote, and not probed',
  noCommand: 'names no command and no URL',
  commandUnknown: 'its command is known only to the host',
  notProbed: 'its program is there, not probed',
  programMissing: 'its program is missing',
  decidesOnly: 'a decision protocol, which never executes code',
  notInstalled: 'registered, and not installed',
  referenceOnly: 'registered as a reference only',
  installedSkill: 'installed as a skill',
  switchOn: 'Switch it on in the host.',
  setIt: 'Set {name} where the host starts.',
  probeIt: 'Probe it, or confirm that it works.',
  correct: 'Correct its entry in {file}.',
  installOrCorrect: 'Install its program, or correct its entry in {file}.',
  install: 'Install {program}.',

  unreadable: '{file}: could not be read ({cause}). Check its permissions, and where it links to.',
  brokenLink: '{file}: a link to nothing, so it was skipped. Remove it, or restore what it points to.',
  pluginGone: '{file}: the folder of the plugin {id} is missing. Install the plugin again.',
  rootGone: '{file}: named in the option "roots", and not a folder. Correct the option.',
  notFile: '{file}: not a regular file, so it was skipped. Move it out of the way.',
  tooLarge: '{file}: larger than {megabytes} MB, so it was skipped. Remove what it does not need.',
  tooMany: '{file}: holds over {count} entries, and the rest were skipped. Move unrelated files out of it.',
  notText: '{file}: not text, so it was skipped. Save it as UTF-8.',
  unclosed: '{file}: its frontmatter never ends, so it was skipped. Add the closing "---" line.',
  badSyntax: '{file}:{line}: not valid {format}. Correct that line.',
  notObject: '{file}: its top level is not an object. Correct the file.',

  total: '{count|# capability|# capabilities} in {found} of {sources} places. Add --json for paths and the search log.',
  unfit: '{name} scores {score}: {why}. {suggestion}',
  warning: 'warning: {why}',
});
