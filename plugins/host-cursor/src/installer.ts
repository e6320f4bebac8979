import { join } from 'node:path';
import {
  examineHooks,
  firedVia,
  type HookFile,
  hooksEdit,
  type Installer,
  type InstallSite,
  serverEdit,
  serverEntry,
} from '@keelson/plugin-kit/install';
import { assetFiles, folderOf } from './install-assets.ts';
import { HOOKS } from './install-events.ts';
import { messages } from './install-messages.ts';

/** Cursor has one command for every system, and runs it in PowerShell on Windows. So only a user's own hooks can suit that. */
function hookFile(site: InstallSite): HookFile {
  const { scope, project, launch } = site;
  const own =
    process.platform === 'win32'
      ? `& "${join(project.home, 'bin', 'keelson.cmd')}" hook cursor`
      : firedVia('global', launch('hook cursor'));
  return { path: join(folderOf(site), 'hooks.json'), scope, command: scope === 'global' ? own : launch('hook cursor') };
}

const lacksShell = ({ scope }: InstallSite): boolean => process.platform === 'win32' && scope === 'project';

export const installer: Installer = {
  title: HOOKS.title,
  traces: (site) => ({ programs: ['cursor', 'cursor-agent'], paths: [folderOf(site)] }),
  edits(site) {
    const { path, command } = hookFile(site);
    // A server in the user's own file would not be told which project it serves.
    const server = serverEdit(join(folderOf(site), 'mcp.json'), serverEntry(site, '${userHome}'));
    return [hooksEdit(path, HOOKS, command), ...(site.scope === 'project' ? [server] : [])];
  },
  assetFiles,
  instructionsFile: ({ scope, project }) => (scope === 'project' ? join(project.root, 'AGENTS.md') : undefined),
  caveats: (site) => (lacksShell(site) ? [messages.windows()] : []),
  examine: async (site, session) =>
    examineHooks(
      site,
      HOOKS,
      [hookFile({ ...site, scope: 'project' }), hookFile({ ...site, scope: 'global' })],
      session,
    ),
  support: { edits: 'enforced', destructive: 'enforced', stop: 'enforced', halt: 'advised', choices: 'enforced' },
};
