import { join } from 'node:path';
import { type Asset, type HostFile, type Site, withFrontmatter } from '@keelson/plugin-kit/install';

export const folderOf = ({ scope, project, env }: Site): string =>
  scope === 'global' ? env.CLAUDE_CONFIG_DIR || join(project.userHome, '.claude') : join(project.root, '.claude');

export function assetFiles(asset: Asset, site: Site): HostFile[] {
  const { kind, name, description, body, argumentHint, readOnly } = asset;
  const file = (path: string, fields: Parameters<typeof withFrontmatter>[0]): HostFile[] => [
    { path: join(folderOf(site), path), text: withFrontmatter(fields, body) },
  ];
  switch (kind) {
    case 'agent':
      return file(`agents/${name}.md`, {
        name,
        description,
        disallowedTools: readOnly ? 'Edit, Write, NotebookEdit' : undefined,
      });
    case 'skill':
      return file(`skills/${name}/SKILL.md`, { name, description, 'argument-hint': argumentHint });
    case 'command':
      return file(`commands/${name}.md`, {
        description,
        'argument-hint': argumentHint,
        'disable-model-invocation': true,
      });
    default:
      return [];
  }
}
