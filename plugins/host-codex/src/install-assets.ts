import { join } from 'node:path';
import { type Asset, type HostFile, type Site, skillText } from '@keelson/plugin-kit/install';

export const folderOf = ({ scope, project, env }: Site): string =>
  scope === 'global' ? env.CODEX_HOME || join(project.userHome, '.codex') : join(project.root, '.codex');

/** JSON's escapes are TOML's too. The line breaks stay as they are, so that a person can read the file. */
const paragraphs = (text: string): string =>
  `"""\n${text
    .split('\n')
    .map((line) => JSON.stringify(line).slice(1, -1))
    .join('\n')}\n"""`;

export function assetFiles(asset: Asset, site: Site): HostFile[] {
  const { kind, name, description, body, readOnly } = asset;
  if (kind === 'agent') {
    const lines = [
      `name = ${JSON.stringify(name)}`,
      `description = ${JSON.stringify(description)}`,
      ...(readOnly ? ['sandbox_mode = "read-only"'] : []),
      `developer_instructions = ${paragraphs(body.trim())}`,
    ];
    return [{ path: join(folderOf(site), 'agents', `${name}.toml`), text: lines.join('\n') }];
  }
  // Codex has no slash commands of a project's own. `$name` calls a skill, and its policy hides it from the model.
  const folder = join(site.scope === 'global' ? site.project.userHome : site.project.root, '.agents/skills', name);
  const policy = { path: join(folder, 'agents/openai.yaml'), text: 'policy:\n  allow_implicit_invocation: false' };
  return [{ path: join(folder, 'SKILL.md'), text: skillText(asset) }, ...(kind === 'command' ? [policy] : [])];
}
