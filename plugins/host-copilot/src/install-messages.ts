import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-copilot-install', {
  untrusted: 'Copilot CLI runs the hooks of a project only once you trust its folder, and you have not.',
  trustIt: 'Start `copilot` here, and trust the folder for future sessions.',
  hooksDisabled: '{file} sets disableAllHooks, so Copilot CLI runs no hook.',
  removeSetting: 'Remove that setting.',
});
