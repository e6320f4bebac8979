import { defineMessages } from '@keelson/plugin-kit';

export const messages = defineMessages('host-gemini-install', {
  untrusted: 'Gemini CLI runs hooks only once you trust the folder, and you have not.',
  trustIt: 'Start `gemini` here, and trust the folder.',
  hooksDisabled: "`hooksConfig` in {file} switches Keelson's hooks off.",
  removeSetting: 'Remove that setting.',
  topOnly:
    "Gemini CLI runs a project's hooks only when it starts in the top folder. To govern it in subfolders too, run `{init}`.",
});
