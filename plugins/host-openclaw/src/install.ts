// OpenClaw keeps its config and its plugins in the home folder, so both scopes install the same files.
import { join } from 'node:path';
import {
  type Dialect,
  type HostEdit,
  type HostFile,
  jsonEdit,
  type Site,
  wholeFile,
} from '@keelson/plugin-kit/install';
import { editJson5, lineOfJson5Path, parseJson5 } from '@keelson/workspace/json5';
import { pluginEntry, pluginFiles } from './bridge.ts';
import { stateFolder } from './install-assets.ts';

export const ID = 'keelson';
export const JSON5: Dialect = { parse: parseJson5, edit: editJson5, lineOf: lineOfJson5Path };
export const ENTRY = ['plugins', 'entries', ID];
export const ALLOW = ['plugins', 'allow'];

export const configFile = (site: Site): string =>
  site.env.OPENCLAW_CONFIG_PATH || join(stateFolder(site), 'openclaw.json');

export const pluginFolder = (site: Site): string => join(stateFolder(site), 'extensions', ID);

export const bridgeFiles = (site: Site): HostFile[] =>
  Object.entries(pluginFiles(join(site.project.home, 'bin', 'keelson'))).map(([name, text]) => {
    return { path: join(pluginFolder(site), name), text };
  });

export function edits(site: Site): HostEdit[] {
  const config = jsonEdit(
    configFile(site),
    {
      apply(json) {
        if (json.object(ENTRY.slice(0, -1))[ID] === undefined) json.set(ENTRY, pluginEntry);
        // An empty list allows every plugin, and Keelson's name in it would shut the others out.
        const allowed = json.list(ALLOW);
        if (allowed.length > 0 && !allowed.includes(ID)) json.set([...ALLOW, -1], ID);
      },
      revert(json, original) {
        const allowed = json.at(ALLOW);
        // Were it the last name, the list would come to allow every plugin.
        const at = Array.isArray(allowed) && allowed.length > 1 ? allowed.indexOf(ID) : -1;
        if (at >= 0) json.remove([...ALLOW, at], original);
        if (json.at(ENTRY) !== undefined) json.remove(ENTRY, original);
      },
    },
    JSON5,
  );
  return [config, ...bridgeFiles(site).map(wholeFile)];
}
