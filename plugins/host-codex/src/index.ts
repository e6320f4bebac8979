import { definePlugin, headlessAgent, provide } from '@keelson/plugin-kit';
import { respond } from './respond.ts';
import { HOST } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-codex',
  description: "Connects Codex's hooks.",
  services: [provide(headlessAgent(HOST), async () => (await import('./headless.ts')).headless)],
  host: {
    name: HOST,
    translate,
    respond,
    installer: async () => (await import('./installer.ts')).installer,
  },
});
