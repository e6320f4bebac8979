import type { Installer } from '@keelson/plugin-kit/install';
import { edits, hookFile, hookFileProblem, instructionsFile } from './install.ts';
import { assetFiles, folderOf } from './install-assets.ts';
import { examine } from './install-doctor.ts';
import { HOOKS } from './install-events.ts';
import { messages } from './install-messages.ts';

export const installer: Installer = {
  title: HOOKS.title,
  traces: (site) => ({ programs: ['codex'], paths: [folderOf(site)] }),
  edits,
  assetFiles,
  instructionsFile,
  caveats: (site) => [hookFileProblem(site, hookFile(site).path)?.message ?? []].flat(),
  nextSteps: () => [messages.trustNeeded()],
  examine,
  support: { edits: 'enforced', destructive: 'enforced', stop: 'enforced', halt: 'advised', choices: 'enforced' },
};
