import { definePlugin } from '@keelson/plugin-kit';
import { respond } from './respond.ts';
import { HOST } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-cursor',
  description: "Connects Cursor's hooks.",
  host: {
    name: HOST,
    translate,
    respond,
    installer: async () => (await import('./installer.ts')).installer,
  },
});
