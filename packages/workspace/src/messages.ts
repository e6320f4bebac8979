import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('workspace', {
  gitMissing: 'Could not start git in {folder}. Install git, or put it on PATH.',
  gitFailed: '`git {command}` failed in {folder}: {cause}',
  unknownRef: '"{ref}" is not a commit in {folder}. Give a branch, tag or commit that exists there.',
  badJson: '{file}:{line}: not valid JSON ({cause}). Correct that line.',
  badYaml: '{file}:{line}: not valid YAML ({cause}). Correct that line.',
  badToml: '{file}:{line}: not valid TOML ({cause}). Correct that line.',
  unreadable: '{file} cannot be read ({cause}). Check the path.',
  documentTooLarge: '{file} is over the limit of 1 MB. Check that it is the right file.',
});
