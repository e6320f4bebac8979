import type { Installer } from '@keelson/plugin-kit/install';
import { assetFiles, stateFolder } from './install-assets.ts';

export const installer: Installer = {
  title: 'OpenClaw',
  traces: (site) => ({ programs: ['openclaw'], paths: [stateFolder(site)] }),
  edits: () => [],
  assetFiles,
};
