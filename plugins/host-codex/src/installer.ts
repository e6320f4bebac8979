import type { Installer } from '@keelson/plugin-kit/install';
import { assetFiles, folderOf } from './install-assets.ts';

export const installer: Installer = {
  title: 'Codex',
  traces: (site) => ({ programs: ['codex'], paths: [folderOf(site)] }),
  edits: () => [],
  assetFiles,
};
