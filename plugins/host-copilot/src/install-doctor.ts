import { join } from 'node:path';
import { fieldsOf } from '@keelson/plugin-kit/host';
import { type Diagnosis, type Site, settingsIn, shownPath } from '@keelson/plugin-kit/install';
import { pathWithin, realPath } from '@keelson/workspace';
import { messages } from './install-messages.ts';
import { homeOf } from './session.ts';

/** Why Copilot would not run hooks that are installed. */
export function obstacles(site: Site, isGlobal: boolean): Diagnosis[] {
  const { project, env } = site;
  const own = ['config.json', 'settings.json'].map((name) => join(homeOf(env, project.userHome), name));
  const shared = ['settings.json', 'settings.local.json'].map((name) => join(project.root, '.github/copilot', name));
  const found: Diagnosis[] = [...own, ...shared]
    .filter((path) => settingsIn(path).disableAllHooks === true)
    .map((path) => {
      const message = messages.hooksDisabled({ file: shownPath(site, path) });
      return { name: 'settings', status: 'fail', message, fix: messages.removeSetting() };
    });
  const trusted = own
    .map(settingsIn)
    .flatMap(({ trustedFolders, trusted_folders }) => Object.values(fieldsOf(trustedFolders ?? trusted_folders)))
    .some((folder) => pathWithin(realPath(String(folder)), project.root) !== undefined);
  if (isGlobal || trusted || env.COPILOT_ALLOW_ALL === 'true') return found;
  return [...found, { name: 'trust', status: 'fail', message: messages.untrusted(), fix: messages.trustIt() }];
}
