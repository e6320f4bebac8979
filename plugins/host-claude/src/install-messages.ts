import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-claude-install', {
  settingsAccepted: 'Claude Code accepts the settings that hold the hooks.',
  settingsRejected: 'Claude Code ignores {file}, hooks included: {problem}',
  mistyped: 'Claude Code ignores {file}, hooks included, because {setting} is not of the type {type}.',
  correctValue: 'Correct or remove that value. `claude doctor` lists every such problem.',
  notAsked: '`claude doctor` could not be run, so only the most common settings were checked.',
  askIt: 'Put `claude` on PATH and run this again. One invalid value makes Claude Code drop a whole file.',
  hooksDisabled: '{file} sets disableAllHooks, so Claude Code runs no hook.',
  noHooksHere: "Started in {folder}, Claude Code runs none of Keelson's hooks. Run `{init}`, and start it again.",
  removeSetting: 'Remove that setting.',
});
