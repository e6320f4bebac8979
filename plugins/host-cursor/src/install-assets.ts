import { join } from 'node:path';
import {
  type Asset,
  type HostFile,
  type Site,
  skillText,
  withFrontmatter,
  withoutPlaceholder,
} from '@keelson/plugin-kit/install';

export const folderOf = ({ scope, project }: Site): string =>
  join(scope === 'global' ? project.userHome : project.root, '.cursor');

export function assetFiles(asset: Asset, site: Site): HostFile[] {
  const { kind, name, description, body, readOnly } = asset;
  const file = (path: string, text: string): HostFile[] => [{ path: join(folderOf(site), path), text }];
  if (kind === 'agent')
    return file(`agents/${name}.md`, withFrontmatter({ name, description, readonly: readOnly }, body));
  // Cursor shows a command's first line in its menu.
  if (kind === 'command') return file(`commands/${name}.md`, `${description}\n\n${withoutPlaceholder(body)}`);
  return file(`skills/${name}/SKILL.md`, skillText(asset));
}
