import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { CHECKOUT, exampleRepo, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';
import { installedPackage } from '../scripts/hosts.mjs';
import { PACKAGES } from '../scripts/phrases.mjs';
import { freshClone, run } from './outside.ts';

const LONG = 900_000;
const VERDACCIO = { name: 'verdaccio', version: '6.8.0', from: 'verdaccio' };
const packageAt = (root, folder) => JSON.parse(read(root, `${folder}/package.json`));

test.for(PACKAGES)('publint finds nothing in %s', async (folder) => {
  const { messages, pkg } = await publint({ pkgDir: join(CHECKOUT, folder), pack: 'npm', level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

/** On loopback, with no way out: it serves only what the test publishes. */
async function startRegistry() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = `127.0.0.1:${probe.address().port}`;
  await new Promise((done) => probe.close(done));
  const packages = { '**': { access: '$all', publish: '$all' } };
  const config = {
    storage: 'storage',
    uplinks: {},
    packages,
    web: { enable: false },
    max_body_size: '50mb',
    log: { level: 'fatal' },
  };
  const folder = scratchFolder({ 'config.yaml': JSON.stringify(config) });
  const entry = join(installedPackage(VERDACCIO), 'bin/verdaccio');
  const child = spawn(process.execPath, [entry, '--config', 'config.yaml', '--listen', address], {
    cwd: folder,
    stdio: 'ignore',
  });
  await vi.waitFor(() => fetch(`http://${address}/-/ping`), { timeout: 100_000, interval: 300 });
  const versions = (name) => {
    const file = `storage/${name}/package.json`;
    return existsSync(join(folder, file)) ? Object.keys(JSON.parse(read(folder, file)).versions) : [];
  };
  return { child, versions, npmrc: `@keelson:registry=http://${address}/\n//${address}/:_authToken=anyone\n` };
}

describe.skipIf(process.platform === 'win32')('publishing', { timeout: LONG }, () => {
  let [registry, clone] = [];
  const pnpm = (...args) =>
    run(clone, ['npx', '--yes', packageAt(clone, '.').packageManager, ...args], { TURBO_TELEMETRY_DISABLED: '1' });
  const published = () =>
    PACKAGES.map((folder) => packageAt(clone, folder).name).flatMap((name) =>
      registry.versions(name).map((version) => `${name}@${version}`),
    );

  function release(change) {
    write(clone, { '.changeset/one.md': "---\n'@keelson/plugin-memory': patch\n---\n\nReworded.\n", ...change });
    pnpm('exec', 'changeset', 'version');
    pnpm('--filter', '@keelson/plugin-memory', 'build');
    pnpm('exec', 'changeset', 'publish', '--no-git-tag');
    return packageAt(clone, 'plugins/memory').version;
  }

  beforeAll(async () => {
    registry = await startRegistry();
    clone = freshClone();
    write(clone, { '.npmrc': registry.npmrc });
    for (const file of readdirSync(join(clone, '.changeset')))
      if (file.endsWith('.md')) rmSync(join(clone, '.changeset', file));
    for (const folder of PACKAGES)
      cpSync(join(CHECKOUT, folder, 'dist'), join(clone, folder, 'dist'), { recursive: true });
    git(clone, 'add', '-A');
    git(clone, 'commit', '-qm', 'Aim at the test registry');
    pnpm('install', '--frozen-lockfile');
    pnpm('--recursive', 'publish', '--no-git-checks', '--access', 'public');
  }, LONG);
  afterAll(() => registry?.child.kill());

  test('a changeset publishes one plugin alone, a project takes it up, and an incompatible one is refused', () => {
    const before = published();
    expect(before).toHaveLength(PACKAGES.length);
    const index = 'plugins/memory/src/index.ts';
    const version = release({ [index]: read(clone, index).replace(/description: '/, '$&Published apart. ') });
    expect(published().filter((each) => !before.includes(each))).toEqual([`@keelson/plugin-memory@${version}`]);

    const project = exampleRepo({ '.npmrc': registry.npmrc, '.gitignore': 'node_modules' });
    const install = (wanted) =>
      run(project, [
        'npm',
        'install',
        '--no-audit',
        '--prefer-online',
        '--save-dev',
        `@keelson/plugin-memory@${wanted}`,
      ]);
    const memory = () =>
      keelson(project, ['plugin', 'list', '--json']).json.plugins.find(({ name }) => name === 'memory');
    install(version);
    expect(memory().source).toBe('built-in');
    expect(keelson(project, ['plugin', 'add', 'memory']).status).toBe(0);
    expect(memory()).toMatchObject({ version, description: expect.stringMatching(/^Published apart/) });
    keelson(project, ['memorize', 'Amounts are whole cents']);
    expect(keelson(project, ['recall', 'cents', '--json']).json.hits).toHaveLength(1);

    const described = packageAt(clone, 'plugins/memory');
    install(release({ 'plugins/memory/package.json': JSON.stringify({ ...described, engines: { keelson: '>=99' } }) }));
    expect(keelson(project, ['plugin', 'add', 'memory']).stderr).toMatch(
      /^keelson: .* needs Keelson >=99 and this is .*\n$/,
    );
    expect(memory().source).toBe('built-in');
  });
});
