import { join } from 'node:path';
import { type Asset, type HostFile, type Site, skillText, withFrontmatter } from '@keelson/plugin-kit/install';

const READING = ['read_file', 'grep_search', 'glob', 'list_directory', 'run_shell_command', 'web_fetch'];

export const folderOf = ({ scope, project, env }: Site): string =>
  join(scope === 'global' ? env.GEMINI_CLI_HOME || project.userHome : project.root, '.gemini');

export function assetFiles(asset: Asset, site: Site): HostFile[] {
  const { kind, name, description, body, readOnly } = asset;
  const file = (path: string, text: string): HostFile[] => [{ path: join(folderOf(site), path), text }];
  if (kind === 'agent') {
    return file(
      `agents/${name}.md`,
      withFrontmatter({ name, description, tools: readOnly ? READING : undefined }, body),
    );
  }
  if (kind !== 'command') return file(`skills/${name}/SKILL.md`, skillText(asset));
  // Gemini would run `!{…}` and insert `@{…}`, and a body is only text. JSON's strings are also TOML's.
  const prompt = body
    .trim()
    .replace(/([!@])\{/g, '$1 {')
    .replaceAll('$ARGUMENTS', '{{args}}');
  return file(
    `commands/${name}.toml`,
    `description = ${JSON.stringify(description)}\nprompt = ${JSON.stringify(prompt)}`,
  );
}
