import { definePlugin } from '@keelson/plugin-kit';
import { respond } from './respond.ts';
import { HOST, identify } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-cursor',
  description: "Connects Cursor's hooks.",
  host: {
    name: HOST,
    protects: ['.cursor/hooks.json'],
    translate,
    respond,
    identify,
    replay: async (transcript) => (await import('./transcript.ts')).replay(transcript),
    installer: async () => (await import('./installer.ts')).installer,
  },
});
