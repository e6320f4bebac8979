import { join } from 'node:path';
import {
  examineHooks,
  type HookFile,
  hooksEdit,
  type Installer,
  type InstallSite,
  serverEdit,
  serverEntry,
} from '@keelson/plugin-kit/install';
import { assetFiles, folderOf } from './install-assets.ts';
import { HOOKS } from './install-events.ts';

function hookFile(site: InstallSite): HookFile {
  const { scope, launch } = site;
  const command = launch('hook cursor', scope === 'global' ? scope : undefined);
  return { path: join(folderOf(site), 'hooks.json'), scope, command };
}

export const installer: Installer = {
  title: HOOKS.title,
  traces: (site) => ({ programs: ['cursor', 'cursor-agent'], paths: [folderOf(site)] }),
  edits(site) {
    const { path, command } = hookFile(site);
    // A server in the user's own file would not be told which project it serves.
    const server = serverEdit(join(folderOf(site), 'mcp.json'), serverEntry('${userHome}'));
    return [hooksEdit(path, HOOKS, command), ...(site.scope === 'project' ? [server] : [])];
  },
  assetFiles,
  instructionsFile: ({ scope, project }) => (scope === 'project' ? join(project.root, 'AGENTS.md') : undefined),
  examine: async (site, session) =>
    examineHooks(
      site,
      HOOKS,
      [hookFile({ ...site, scope: 'project' }), hookFile({ ...site, scope: 'global' })],
      session,
    ),
  support: { edits: 'enforced', destructive: 'enforced', stop: 'enforced', halt: 'advised', choices: 'enforced' },
};
