import { readdirSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { CHECKOUT, exampleRepo, hookSession } from '#rig/keelson.ts';
import { read, scratchFolder } from '#rig/scratch.ts';
import { nodeOfVersion } from '../scripts/hosts.mjs';
import { freshClone, run } from './outside.ts';

const LONG = 900_000;
const MEGABYTE = 1024 * 1024;

function installed(what) {
  const prefix = scratchFolder({}, 'npm prefix ');
  run(prefix, ['npm', 'install', '--global', '--prefix', prefix, '--install-links', '--no-audit', what]);
  return prefix;
}

/** A governed run, with the parts that are native code or WebAssembly. */
function doesItsJob(prefix, node = process.execPath) {
  const project = exampleRepo({ 'worker.mjs': read(CHECKOUT, 'examples/worker.mjs') });
  const env = { PATH: [join(prefix, 'bin'), dirname(node), process.env.PATH].join(delimiter) };
  const keelson = (...args) => JSON.parse(run(project, ['keelson', '--json', ...args], env));
  const result = keelson('run', 'Fix split()', '--exec', 'node worker.mjs', '--check', 'node --test');
  expect(result).toMatchObject({ verdict: 'verified', degraded: false });
  keelson('memorize', 'Amounts are whole cents');
  expect(keelson('recall', 'cents').hits).toHaveLength(1);
  keelson('graph', 'build');
  expect(keelson('graph', 'query', 'split').files).toContain('src/split.js');
  expect(keelson('init', '--host', 'claude', '--yes').changes).not.toEqual([]);
  expect(keelson('doctor').checks).not.toEqual([]);
  keelson('uninstall', '--yes');
}

describe.skipIf(process.platform === 'win32')('outside the checkout', () => {
  let prefix: string;
  beforeAll(() => {
    const folder = scratchFolder();
    // The checkout is built already, and other tests are using that build.
    const [{ filename }] = JSON.parse(
      run(CHECKOUT, ['npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder]),
    );
    prefix = installed(join(folder, filename));
  }, LONG);

  test.for(['20.20.2', '22.24.0', '24.24.0'])(
    'the tarball installs, and works on Node %s',
    { timeout: LONG },
    (version) => doesItsJob(prefix, nodeOfVersion(version)),
  );

  test('the install stays small, and has no optional plugin', () => {
    const folder = join(prefix, 'lib');
    const paths = readdirSync(folder, { recursive: true });
    expect(paths.filter((path) => /bullmq|opentelemetry|playwright/.test(path))).toEqual([]);
    expect(paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0) / MEGABYTE).toBeLessThan(40);
    expect(run(folder, [join(prefix, 'bin/keelson'), 'plugin', 'add', 'telemetry'], {}, 2)).toContain(
      'Install @keelson/plugin-telemetry',
    );
  });

  test('it installs from a git URL, building itself', { timeout: LONG }, () =>
    doesItsJob(installed(`git+${pathToFileURL(freshClone())}`)),
  );

  test('`plugin new` makes a package that builds, passes its tests and loads', { timeout: LONG }, () => {
    const [keelson, parent, project] = [join(prefix, 'bin/keelson'), scratchFolder(), exampleRepo()];
    run(parent, [keelson, 'plugin', 'new', 'no-root2']);
    const folder = join(parent, 'no-root2');
    run(folder, ['npm', 'install', '--no-audit']);
    expect(run(folder, ['npm', 'test'])).toMatch(/pass 2\b/);
    const [{ filename, files }] = JSON.parse(run(folder, ['npm', 'pack', '--json', '--ignore-scripts']));
    expect(files.map(({ path }) => path).sort()).toEqual(['README.md', 'dist/index.js', 'package.json']);

    run(project, ['npm', 'install', '--no-audit', '--save-dev', join(folder, filename)]);
    run(project, [keelson, 'plugin', 'add', 'keelson-plugin-no-root2']);
    expect(hookSession(project).shell('sudo make install').reason).toContain('needs no sudo');
    expect(run(project, [keelson, 'no-root2'])).toBe('Refused: 1\n');
    expect(run(exampleRepo(), [keelson, 'plugin', 'add', folder])).toContain('is on');
  });
});
