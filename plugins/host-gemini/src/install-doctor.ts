import { dirname, join } from 'node:path';
import { fieldsOf } from '@keelson/plugin-kit/host';
import { type Diagnosis, type Site, settingsIn, shownPath } from '@keelson/plugin-kit/install';
import { pathWithin, realPath } from '@keelson/workspace';
import { folderOf } from './install-assets.ts';
import { messages } from './install-messages.ts';

export const settingsFile = (site: Site): string => join(folderOf(site), 'settings.json');

/** The rule with the longest path decides. */
export function isTrusted(site: Site): boolean {
  const user: Site = { ...site, scope: 'global' };
  const { folderTrust } = fieldsOf(settingsIn(settingsFile(user)).security);
  if (site.env.GEMINI_CLI_TRUST_WORKSPACE === 'true' || fieldsOf(folderTrust).enabled === false) return true;
  const rules = settingsIn(site.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(folderOf(user), 'trustedFolders.json'));
  const [, level] =
    Object.entries(rules)
      .sort(([one], [other]) => other.length - one.length)
      .find(
        ([path, level]) =>
          pathWithin(realPath(level === 'TRUST_PARENT' ? dirname(path) : path), site.project.root) !== undefined,
      ) ?? [];
  return level === 'TRUST_FOLDER' || level === 'TRUST_PARENT';
}

/** Why Gemini would not run hooks that are installed. */
export function obstacles(site: Site): Diagnosis[] {
  const found = (['global', 'project'] as const).flatMap((scope): Diagnosis[] => {
    const path = settingsFile({ ...site, scope });
    const { enabled, disabled = [] } = fieldsOf(settingsIn(path).hooksConfig);
    if (enabled !== false && !JSON.stringify(disabled).includes('keelson')) return [];
    const message = messages.hooksDisabled({ file: shownPath(site, path) });
    return [{ name: 'settings', status: 'fail', message, fix: messages.removeSetting() }];
  });
  if (isTrusted(site)) return found;
  return [...found, { name: 'trust', status: 'fail', message: messages.untrusted(), fix: messages.trustIt() }];
}
