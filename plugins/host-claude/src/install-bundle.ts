// Keelson as a Claude Code plugin, in a marketplace of its own.
import { join } from 'node:path';
import { type Installer, type InstallSite, SERVER, serverEntry } from '@keelson/plugin-kit/install';
import { HOOKS } from './install.ts';
import { filesIn } from './install-assets.ts';

const NAME = 'keelson';
const DESCRIPTION = 'Governance for coding agents, as running code.';

export const PLUGIN_ID = `${NAME}@${NAME}`;

export const pluginCommand = ({ launch }: InstallSite): string => launch('hook claude', 'plugin');

export const bundle: NonNullable<Installer['bundle']> = (assets, site, { folder, version }) => {
  const plugin = join(folder, NAME);
  const json = (path: string, value: object) => ({ path, text: `${JSON.stringify(value, null, 2)}\n` });
  const hooks = Object.fromEntries(HOOKS.events.map((event) => [event, [HOOKS.entry(event, pluginCommand(site))]]));
  const about = { name: NAME, description: DESCRIPTION };
  const author = { name: 'Keelson' };
  return {
    files: [
      json(join(folder, '.claude-plugin/marketplace.json'), {
        ...about,
        owner: author,
        plugins: [{ ...about, source: `./${NAME}` }],
      }),
      json(join(plugin, '.claude-plugin/plugin.json'), { ...about, version, author, license: 'MIT' }),
      json(join(plugin, 'hooks/hooks.json'), { hooks }),
      json(join(plugin, '.mcp.json'), { mcpServers: { [SERVER]: serverEntry('${USERPROFILE}') } }),
      ...assets.flatMap((asset) => filesIn(plugin, asset)),
    ],
    commands: [
      ['claude', 'plugin', 'marketplace', 'add', folder],
      ['claude', 'plugin', 'install', PLUGIN_ID],
    ],
  };
};
