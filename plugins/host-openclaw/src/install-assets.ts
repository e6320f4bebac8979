import { join } from 'node:path';
import { type Asset, type HostFile, type Site, skillText } from '@keelson/plugin-kit/install';

export const stateFolder = ({ project, env }: Site): string =>
  env.OPENCLAW_STATE_DIR || join(env.OPENCLAW_HOME || project.userHome, '.openclaw');

/** An OpenClaw agent is a workspace with its own channels and keys, which only its user sets up. So a role is a skill. */
export function assetFiles(asset: Asset, site: Site): HostFile[] {
  const skills =
    site.scope === 'global' ? join(stateFolder(site), 'skills') : join(site.project.root, '.agents/skills');
  return [{ path: join(skills, asset.name, 'SKILL.md'), text: skillText(asset) }];
}
