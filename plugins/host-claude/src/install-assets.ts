import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Asset, type HostFile, type Site, withFrontmatter } from '@keelson/plugin-kit/install';
import { readText } from '@keelson/workspace';
import { folderOf } from './install.ts';

/** `folder` is `.claude`, or a plugin's own. */
export function filesIn(folder: string, asset: Asset): HostFile[] {
  const { kind, name, description, body, argumentHint, readOnly } = asset;
  const file = (path: string, fields: Parameters<typeof withFrontmatter>[0]): HostFile[] => [
    { path: join(folder, path), text: withFrontmatter(fields, body) },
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

/** An import, or all that is left of a symlink in a checkout on Windows. */
const POINTS_TO_AGENTS = /(^|\s)@(\.\.?\/)?AGENTS\.md(\s|$)|^(\.\.?\/)?AGENTS\.md\s*$/;

/** Claude Code reads `AGENTS.md` only where there is no `CLAUDE.md`, so creating one would hide the user's instructions. */
export function instructionsFile(site: Site): string {
  const inFolder = join(folderOf(site), 'CLAUDE.md');
  if (site.scope === 'global') return inFolder;
  const own = [join(site.project.root, 'CLAUDE.md'), inFolder].find(existsSync);
  return own && !POINTS_TO_AGENTS.test(readText(own) ?? '') ? own : join(site.project.root, 'AGENTS.md');
}
