import { definePlugin } from '@keelson/plugin-kit';
import { questionTool } from './question.ts';
import { respond } from './respond.ts';
import { HOST, identify } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-openclaw',
  description: "Connects OpenClaw's hooks.",
  services: [questionTool],
  host: {
    name: HOST,
    protects: ['.openclaw/extensions/keelson'],
    translate,
    respond,
    identify,
    replay: async (transcript) => (await import('./transcript.ts')).replay(transcript),
    installer: async () => (await import('./installer.ts')).installer,
  },
});
