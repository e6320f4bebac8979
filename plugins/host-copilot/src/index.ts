import { definePlugin } from '@keelson/plugin-kit';
import { noticeLines, respond } from './respond.ts';
import { HOST, identify } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-copilot',
  description: "Connects GitHub Copilot CLI's hooks.",
  host: {
    name: HOST,
    protects: [
      '.github/hooks/keelson.json',
      '.copilot/hooks/keelson.json',
      '.github/copilot/settings.json',
      '.copilot/settings.json',
    ],
    translate,
    respond,
    noticeLines,
    projectFolder: (env) => env.COPILOT_PROJECT_DIR,
    identify,
    installer: async () => (await import('./installer.ts')).installer,
  },
});
