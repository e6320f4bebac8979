import { join } from 'node:path';
import { type Installer, plainJsonProblem } from '@keelson/plugin-kit/install';
import { edits, folderOf, HOOKS } from './install.ts';
import { filesIn, instructionsFile } from './install-assets.ts';
import { bundle } from './install-bundle.ts';
import { blindSpot, examine } from './install-doctor.ts';

export const installer: Installer = {
  title: HOOKS.title,
  traces: (site) => ({
    programs: ['claude'],
    paths: [folderOf(site), ...(site.scope === 'project' ? [join(site.project.root, 'CLAUDE.md')] : [])],
  }),
  edits,
  assetFiles: (asset, site) => filesIn(folderOf(site), asset),
  instructionsFile,
  caveats(site) {
    const problem = plainJsonProblem(site, join(folderOf(site), 'settings.json'), HOOKS.title);
    return problem ? [problem.message] : [];
  },
  examine,
  blindSpot,
  bundle,
  support: { edits: 'enforced', destructive: 'enforced', stop: 'enforced', halt: 'enforced', choices: 'enforced' },
};
