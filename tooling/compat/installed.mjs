// An installation as a release left it: its manifests, backups and changed files, with their folder taken out.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const INSTALLED = fileURLToPath(new URL('installed', import.meta.url));
export const OWN_FILES = {
  '.claude/settings.json': '{\n\t"model": "mine"\n}',
  'CLAUDE.md': '# Mine\r\n',
};

const FOLDER = '{folder}';
const KEPT =
  /^project\/(\.claude\/settings\.json|\.mcp\.json|CLAUDE\.md)$|^home\/\.keelson\/(backups|installs|installations)\//;
const MANIFEST = /^home\/\.keelson\/install(ation)?s\//;

export function storeInstallation(name, { project, command, git, write }) {
  const folder = dirname(project);
  git('init', '-q');
  for (const [path, text] of Object.entries(OWN_FILES)) write(path, text);
  command(['init', '--host', 'claude', '--yes']);
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => KEPT.test(path) && statSync(join(folder, path)).isFile())
    .map((path) => [path, readFileSync(join(folder, path), 'utf8').replaceAll(folder, FOLDER)]);
  mkdirSync(INSTALLED, { recursive: true });
  writeFileSync(join(INSTALLED, `${name}.txt`), files.map((file) => `${JSON.stringify(file)}\n`).join(''));
}

export function restoreInstallation(file, folder) {
  for (const line of readFileSync(join(INSTALLED, file), 'utf8').trim().split('\n')) {
    const [stored, template] = JSON.parse(line);
    const text = template.replaceAll(FOLDER, folder);
    const path = join(folder, MANIFEST.test(stored) ? `${dirname(stored)}/${nameOfManifest(text)}` : stored);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

/** A manifest is named for the path that it is about. */
function nameOfManifest(text) {
  const { path, place } = JSON.parse(text);
  return `${createHash('sha256')
    .update(path ?? place)
    .digest('hex')
    .slice(0, 24)}.json`;
}
