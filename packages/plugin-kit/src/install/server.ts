import type { FileEdit } from '@keelson/contracts/kernel';
import { jsonEdit } from './json-file.ts';
import { posixLaunch } from './launch.ts';

export const SERVER = 'keelson';

/** Whether the entry starts Keelson's launcher. One that the user wrote under the same name is theirs. */
export const isOwnServer = (entry: unknown): boolean =>
  /\$\{KEELSON_HOME:-|\\\.keelson\\\\bin\\\\keelson\.cmd/.test(JSON.stringify(entry) ?? '');

/** `profile` is how this host spells the user's folder on Windows. */
export const serverEntry = (profile: string) =>
  process.platform === 'win32'
    ? { command: 'cmd', args: ['/c', `${profile}\\.keelson\\bin\\keelson.cmd`, 'mcp'] }
    : { command: 'sh', args: ['-c', posixLaunch('mcp')] };

/** For a file of `mcpServers`. */
export function serverEdit(path: string, entry: object): FileEdit {
  const place = ['mcpServers', SERVER];
  return jsonEdit(path, {
    apply: (json) => json.object(['mcpServers'])[SERVER] === undefined && json.set(place, entry),
    revert: (json, original) => isOwnServer(json.at(place)) && json.remove(place, original),
  });
}
