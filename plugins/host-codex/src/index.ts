import { definePlugin, headlessAgent, provide } from '@keelson/plugin-kit';
import { questionTool } from './question.ts';
import { respond } from './respond.ts';
import { HOST, identify } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-codex',
  description: "Connects Codex's hooks.",
  services: [questionTool, provide(headlessAgent(HOST), async () => (await import('./headless.ts')).headless)],
  host: {
    name: HOST,
    protects: ['.codex/hooks.json', '.codex/config.toml'],
    translate,
    respond,
    identify,
    replay: async (transcript) => (await import('./transcript.ts')).replay(transcript),
    installer: async () => (await import('./installer.ts')).installer,
  },
});
