import { defineMessages } from '@keelson/protocol';

export const messages = defineMessages('workspace', {
  gitMissing: 'Could not start git in {folder}. Install git, or put it on PATH.',
  gitFailed: '`git {command}` failed in {folder}: {cause}',
  unknownRef: '"{ref}" is not a commit in {folder}. Give a branch, tag or commit that exists there.',
  homeFolder:
    "{folder} is your home folder or holds it, so Keelson will not read its files. Go to a project's own folder, and run `git init` there if it has no repository.",
  linkedState: '{path} is a link, and Keelson keeps its state only in a real folder. Remove the link.',
  noRoom:
    'There is not enough free space in {folder} for a copy of {path}. Free some, or point TMPDIR at a larger disk.',
  notOwnFolder: '{folder} is not private to you, so Keelson keeps no copy in it. Remove it, or point TMPDIR elsewhere.',
  linkHeld:
    '{link} is a link to {target}, outside the project, so it was not followed. If it is yours, run `keelson trust`.',
  programHeld:
    "This repository's git config names a program in {key}, which Keelson does not let git start. If it is yours, run `keelson trust`.",
  stateHeld:
    'The project came with state that your Keelson did not write. It was moved, unread, to {folder}. If it is yours, `keelson trust` brings it back.',
  badJson: '{file}:{line}: not valid JSON ({cause}). Correct that line.',
  badYaml: '{file}:{line}: not valid YAML ({cause}). Correct that line.',
  badToml: '{file}:{line}: not valid TOML ({cause}). Correct that line.',
  unreadable: '{file} cannot be read ({cause}). Check the path.',
  documentTooLarge: '{file} is over the limit of 1 MB. Check that it is the right file.',
});
