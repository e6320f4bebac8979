// The agent hosts that tests drive. They are large, so they stay out of the workspace and of `npm start`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLAUDE = { name: 'claude', version: '2.1.358', from: '@anthropic-ai/claude-code' };
const CODEX = { name: 'codex', version: '0.177.3', from: '@openai/codex' };
const OPENCLAW = { name: 'openclaw', version: '2026.9.6', from: 'openclaw' };
const COPILOT = { name: 'copilot', version: '1.0.102', from: '@github/copilot' };
const GEMINI = { name: 'gemini', version: '0.72.0', from: '@google/gemini-cli' };
/** OpenClaw needs a newer Node than Keelson does. These are the platform packages behind npm's `node`. */
const NODE = {
  name: 'node',
  version: '24.24.0',
  from: `node-${process.platform === 'darwin' && process.arch === 'arm64' ? 'bin-' : ''}${process.platform}-${process.arch}`,
};

const folderOf = ({ name, version }) =>
  fileURLToPath(new URL(`../../node_modules/.hosts/${name}-${version}`, import.meta.url));
const pathsIn = (folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
/** npm writes this file last, so an install that was cut short is done again. */
const isWhole = (host) => existsSync(join(folderOf(host), 'node_modules/.package-lock.json'));
const packagesOf = (host, scope = '') => (isWhole(host) ? pathsIn(join(folderOf(host), 'node_modules', scope)) : []);

/** The native program, from the package that npm chose for this platform. */
export function installedClaude() {
  const musl = process.platform === 'linux' && !process.report.getReport().header.glibcVersionRuntime;
  return packagesOf(CLAUDE, '@anthropic-ai')
    .filter((folder) => /claude-code-[\w-]+$/.test(folder) && folder.endsWith('-musl') === musl)
    .map((folder) => join(folder, 'claude'))
    .find(existsSync);
}

export const installedCodex = () =>
  packagesOf(CODEX, '@openai')
    .flatMap((folder) => pathsIn(join(folder, 'vendor')))
    .map((target) => join(target, 'bin/codex'))
    .find(existsSync);

/** Its entry file, and the Node to run it with. */
export function installedOpenClaw() {
  const fileOf = (host, file) => join(folderOf(host), 'node_modules', host.from, file);
  return isWhole(NODE) && isWhole(OPENCLAW)
    ? { node: fileOf(NODE, 'bin/node'), entry: fileOf(OPENCLAW, 'openclaw.mjs') }
    : undefined;
}

/** The rig needs a POSIX shell, so on Windows nothing is installed. */
function install(host) {
  if (process.platform === 'win32' || isWhole(host)) return;
  const folder = folderOf(host);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-package-lock', '--loglevel=error'];
  spawnSync('npm', ['install', ...flags, `${host.from}@${host.version}`], { cwd: folder, stdio: 'inherit' });
}

export const installHosts = () => [CLAUDE, CODEX].forEach(install);

/** Only the slow tests need it, and they call this themselves. */
export const installOpenClaw = () => [NODE, OPENCLAW].forEach(install);

/** The folder of a pinned package that only a slow test needs. */
export function installedPackage(pinned) {
  install(pinned);
  return join(folderOf(pinned), 'node_modules', pinned.from);
}

/** The native program, installed on first use. */
export function copilotProgram() {
  install(COPILOT);
  return packagesOf(COPILOT, '@github')
    .map((folder) => join(folder, 'copilot'))
    .find(existsSync);
}

/** Its entry file, installed on first use. */
export const geminiEntry = () => [join(installedPackage(GEMINI), 'bundle/gemini.js')].find(existsSync);

export const nodeOfVersion = (version) => join(installedPackage({ ...NODE, version }), 'bin/node');
