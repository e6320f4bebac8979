import { join } from 'node:path';
import type { Installer } from '@keelson/plugin-kit/install';
import { edits } from './install.ts';
import { assetFiles, stateFolder } from './install-assets.ts';
import { examine } from './install-doctor.ts';
import { messages } from './install-messages.ts';

export const installer: Installer = {
  title: 'OpenClaw',
  traces: (site) => ({ programs: ['openclaw'], paths: [stateFolder(site)] }),
  edits,
  assetFiles,
  // A workspace's `AGENTS.md` is all that OpenClaw reads. There is no such file for the user.
  instructionsFile: ({ scope, project }) => (scope === 'project' ? join(project.root, 'AGENTS.md') : undefined),
  caveats: ({ scope }) => (scope === 'project' ? [messages.allAgents()] : []),
  nextSteps: () => [messages.restart()],
  examine,
  support: { edits: 'enforced', destructive: 'enforced', stop: 'advised', halt: 'advised', choices: 'enforced' },
};
