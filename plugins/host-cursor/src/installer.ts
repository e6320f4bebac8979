import type { Installer } from '@keelson/plugin-kit/install';
import { assetFiles, folderOf } from './install-assets.ts';

export const installer: Installer = {
  title: 'Cursor',
  traces: (site) => ({ programs: ['cursor'], paths: [folderOf(site)] }),
  edits: () => [],
  assetFiles,
};
