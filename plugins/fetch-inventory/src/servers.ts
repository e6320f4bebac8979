import type { Launch } from '@keelson/contracts/fetch-inventory';
import { stringOf } from '@keelson/plugin-kit/host';
import type { Found } from './entry.ts';
import { listOf, tableAt } from './formats/syntax.ts';
import type { Machine } from './where/places.ts';

/** How the host would start or reach a server. It holds credentials, so it is never stored or shown. */
export function launchOf({ needs }: Found, { root, userHome, env }: Machine): Launch | undefined {
  const server = needs?.server;
  if (!server || needs.disabled) return undefined;
  const known: NodeJS.ProcessEnv = {
    ...env,
    CLAUDE_PROJECT_DIR: root,
    workspaceFolder: root,
    userHome,
    ...Object.fromEntries(
      ['CLAUDE_PLUGIN_ROOT', 'CURSOR_PLUGIN_ROOT', 'PLUGIN_ROOT'].map((name) => [name, needs.folder]),
    ),
  };
  const filled = (value: unknown): string =>
    String(value).replace(
      /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g,
      (whole, name: string, usual?: string) => known[name] || (usual ?? whole),
    );
  const table = (value: unknown): Record<string, string> =>
    Object.fromEntries(Object.entries(tableAt(value)).map(([key, each]) => [key, filled(each)]));

  if (stringOf(server.command)) {
    const cwd = server.cwd ? filled(server.cwd) : root;
    return { command: filled(server.command), args: listOf(server.args).map(filled), env: table(server.env), cwd };
  }
  if (!stringOf(server.url)) return undefined;
  const token = env[stringOf(server.bearer_token_env_var) ?? ''];
  const headers = {
    ...table(server.headers ?? server.http_headers),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  return { url: filled(server.url), headers };
}
