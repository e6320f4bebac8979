import type { Installer } from '@keelson/plugin-kit/install';
import { install } from './install.ts';
import { assetFiles, folderOf } from './install-assets.ts';

export const installer: Installer = {
  title: 'Claude Code',
  traces: (site) => ({ programs: ['claude'], paths: [folderOf(site)] }),
  edits: install,
  assetFiles,
};
