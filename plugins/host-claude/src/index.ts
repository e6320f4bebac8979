import { definePlugin, headlessAgent, provide } from '@keelson/plugin-kit';
import { questionTool } from './question.ts';
import { respond } from './respond.ts';
import { HOST, identify, startSession } from './session.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-claude',
  description: "Connects Claude Code's hooks and MCP calls.",
  services: [questionTool, provide(headlessAgent(HOST), async () => (await import('./headless.ts')).headless)],
  host: {
    name: HOST,
    protects: ['.claude/settings.json', '.claude/settings.local.json'],
    translate,
    respond,
    installer: async () => (await import('./installer.ts')).installer,
    projectFolder: (env) => env.CLAUDE_PROJECT_DIR,
    borrowedBy: (env) => (env.COPILOT_PROJECT_DIR ? 'copilot' : undefined),
    sharesEnvironment: true,
    identify,
    startSession,
    replay: async (transcript) => (await import('./transcript.ts')).replay(transcript),
  },
});
