import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('fetch-inventory', {
  found: '{count|# capability|# capabilities}',
  foundWithWarnings: '{count|# capability|# capabilities}, {warnings|# warning|# warnings}: see `keelson inventory`',
  expired: 'The list of your global agents and skills was over {days} days old, so Keelson made it again.',
  removed: 'The {kind} "{name}" was removed, and the request does not ask for that. Restore it, or say why it goes.',

  unreadable: '{file}: could not be read ({cause}). Check its permissions, and where it links to.',
  notFile: '{file}: not a regular file, so it was skipped. Move it out of the way.',
  tooLarge: '{file}: larger than {megabytes} MB, so it was skipped. Remove what it does not need.',
  tooMany: '{file}: holds over {count} entries, and the rest were skipped. Move unrelated files out of it.',
  notText: '{file}: not text, so it was skipped. Save it as UTF-8.',
  unclosed: '{file}: its frontmatter never ends, so it was skipped. Add the closing "---" line.',
  badSyntax: '{file}:{line}: not valid {format}. Correct that line.',
  notObject: '{file}: its top level is not an object. Correct the file.',

  total: '{count|# capability|# capabilities} in {found} of {sources} places. Add --json for paths and the search log.',
  warning: 'warning: {why}',
});
