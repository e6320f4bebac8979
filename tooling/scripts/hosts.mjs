// The agent hosts that tests drive. They are large, so they stay out of the workspace and of `npm start`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLAUDE_VERSION = '2.1.358';
const FOLDER = fileURLToPath(new URL(`../../node_modules/.hosts/claude-${CLAUDE_VERSION}`, import.meta.url));

/** The native program, from the package that npm chose for this platform. The rig needs a POSIX shell. */
export function installedClaude() {
  const scope = join(FOLDER, 'node_modules', '@anthropic-ai');
  if (process.platform === 'win32' || !existsSync(scope)) return undefined;
  const musl = process.platform === 'linux' && !process.report.getReport().header.glibcVersionRuntime;
  return readdirSync(scope)
    .filter((name) => name.startsWith('claude-code-') && name.endsWith('-musl') === musl)
    .map((name) => join(scope, name, 'claude'))
    .find(existsSync);
}

export function installHosts() {
  if (process.platform === 'win32' || installedClaude()) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'package.json'), '{ "private": true }\n');
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-package-lock', '--loglevel=error'];
  spawnSync('npm', ['install', '--prefix', FOLDER, ...flags, `@anthropic-ai/claude-code@${CLAUDE_VERSION}`], {
    stdio: 'inherit',
  });
}
