import { definePlugin } from '@keelson/plugin-kit';
import { install } from './install.ts';
import { respond } from './respond.ts';
import { HOST, identify, startSession } from './session.ts';
import { replay } from './transcript.ts';
import { translate } from './translate.ts';

export default definePlugin({
  name: 'host-claude',
  description: "Connects Claude Code's hooks and MCP calls.",
  host: {
    name: HOST,
    translate,
    respond,
    installer: async () => (await import('./installer.ts')).installer,
    projectFolder: (env) => env.CLAUDE_PROJECT_DIR,
    identify,
    startSession,
    install,
    replay,
  },
});
