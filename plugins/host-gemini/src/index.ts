import { definePlugin } from '@keelson/plugin-kit';
import { respond } from './respond.ts';
import { HOST, identify } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-gemini',
  description: "Connects Gemini CLI's hooks.",
  host: {
    name: HOST,
    protects: ['.gemini/settings.json'],
    translate,
    respond,
    projectFolder: (env) => env.GEMINI_PROJECT_DIR,
    identify,
    installer: async () => (await import('./installer.ts')).installer,
  },
});
