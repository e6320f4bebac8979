import { describe, expect, test } from 'vitest';
import type { Files } from '#rig/scratch.ts';
import { checksOf } from '../../test/discovered.ts';
import { manifest } from '../../test/projects.ts';

const commands = (files: Files, changed: string[] = []) =>
  checksOf(files, changed).flatMap(({ kind, command }) => (kind === 'test' ? command : []));
const jest = manifest('jest');

describe.skipIf(process.platform === 'win32')('discovery', () => {
  test.each<[string, Files, string[]]>([
    ['npm', { 'package.json': jest }, ['npm test']],
    ['a manifest with a BOM', { 'package.json': `\uFEFF${jest}\r\n` }, ['npm test']],
    ['a manifest that does not parse', { 'package.json': '{' }, ['npm test']],
    ['pnpm', { 'package.json': jest, 'pnpm-lock.yaml': '' }, ['pnpm test']],
    ['yarn', { 'package.json': manifest('jest', { packageManager: 'yarn@4.1.0' }) }, ['yarn test']],
    ["npm's placeholder", { 'package.json': manifest('echo "Error: no test specified" && exit 1') }, []],
    ['node:test with no script', { 'a.test.mjs': "import test from 'node:test';" }, ['node --test']],
    ['pytest', { 'pyproject.toml': '', 'tests/test_a.py': '' }, ['python3 -m pytest']],
    ['pytest with no manifest', { 'test_a.py': '' }, ['python3 -m pytest']],
    [
      'a virtual environment',
      { 'setup.py': '', 'a_test.py': '', '.venv/bin/python': '' },
      ['.venv/bin/python -m pytest'],
    ],
    ['uv, whose `run` would install', { 'pyproject.toml': '', 'uv.lock': '', 'test_a.py': '' }, ['python3 -m pytest']],
    ['Python without tests', { 'pyproject.toml': '', 'a.py': '' }, []],
    ['go', { 'go.mod': '' }, ['go test -v ./...']],
    [
      'a cargo workspace',
      { 'Cargo.toml': '[workspace]\n', 'a/Cargo.toml': '' },
      ['cargo test --workspace --no-fail-fast'],
    ],
    ['Maven', { 'pom.xml': '', mvnw: '', 'a/pom.xml': '' }, ['./mvnw -B test']],
    ['Gradle', { 'build.gradle.kts': '' }, ['gradle cleanTest test --console=plain']],
    ['make', { Makefile: 'test:\n\t./t\n', t: '' }, ['make test']],
    ['two languages', { 'package.json': jest, 'go.mod': '', Makefile: 'test:\n' }, ['npm test', 'go test -v ./...']],
    ['fixtures and examples', { 'examples/a/package.json': jest, 'test/fixtures/go.mod': '' }, []],
    ['a folder with a space', { 'my app/package.json': jest }, ['cd "my app" && npm test']],
    ['a folder whose name would run as code', { '$(touch x)/package.json': jest }, []],
  ])('%s', (_, files, expected) => expect(commands(files)).toEqual(expected));

  const packages = {
    'packages/app/package.json': manifest('jest', { name: 'app', dependencies: { core: '*' } }),
    'packages/blog/package.json': manifest('jest', { name: 'blog' }),
    'packages/core/package.json': manifest('jest', { name: 'core' }),
  };
  const inPackage = (name: string) => `cd packages/${name} && npm test`;

  test('the changed package and its dependants come before the whole suite', () => {
    expect(commands({ ...packages, 'package.json': jest }, ['packages/core/a.js'])).toEqual([
      inPackage('app'),
      inPackage('core'),
      'npm test',
    ]);
  });

  test('a dependant of a package that has to be built waits for the whole suite', () => {
    const core = JSON.stringify({ name: 'core', scripts: { test: 'jest', build: 'tsc' } });
    const files = { ...packages, 'packages/core/package.json': core, 'package.json': jest };
    expect(commands(files, ['packages/core/a.js'])).toEqual([inPackage('core'), 'npm test']);
  });

  test('with no suite at the top, every package runs, the affected first', () => {
    expect(commands({ ...packages, 'package.json': '{}' }, ['packages/blog/a.js'])).toEqual(
      ['blog', 'app', 'core'].map(inPackage),
    );
  });

  test('a nested Go module is tested when it changes', () => {
    expect(commands({ 'go.mod': '', 'tool/go.mod': '' }, ['tool/a.go'])).toEqual([
      'cd tool && go test -v ./...',
      'go test -v ./...',
    ]);
  });
});
