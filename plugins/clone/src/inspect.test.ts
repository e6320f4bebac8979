import { Workspace } from '@keelson/workspace';
import { describe, expect, test } from 'vitest';
import { type Files, git, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { inspect } from './inspect.ts';

async function codes(before: Files, change: Files, commit?: string[]) {
  const root = scratchRepo({ '.gitignore': 'node_modules/\n.venv/\nlib/\ndist/\n*.log\n', ...before });
  const workspace = new Workspace(root);
  const base = workspace.snapshot();
  write(root, change);
  if (commit) git(root, 'add', ...commit);
  if (commit) git(root, 'commit', '-qm', 'Part');
  const changes = () => workspace.changes(base, workspace.snapshot());
  const run = {
    packet: () => undefined,
    folder: scratchFolder(),
    state: { base, openedAt: new Date().toISOString() },
    changes,
  };
  return (await inspect({ workspace, run })).map(({ code, file, line }) => `${code} ${file}${line ? `:${line}` : ''}`);
}

type Case = [string, Files, Files, string?];
const table = (cases: Case[]) =>
  test.each(cases)('%s', async (_, before, change, found) =>
    expect(await codes(before, change)).toEqual(found ? [found] : []),
  );

const json = JSON.stringify;
const NPM = { 'package.json': json({ name: 'app', dependencies: { a: '^1' }, devDependencies: { jest: '29' } }) };
const WITH_B = {
  'package.json': json({ name: 'app', dependencies: { a: '^1', b: '^2' }, devDependencies: { jest: '29' } }),
};
const PY = { 'pyproject.toml': '[project]\nname = "app"\ndependencies = ["web"]\n' };
const SITE = '.venv/lib/python3.12/site-packages';
const VENV = {
  '.venv/pyvenv.cfg': '',
  [`${SITE}/web-1.0.dist-info/METADATA`]: 'Requires-Dist: Routing-Kit>=1\n',
  [`${SITE}/routing_kit-1.0.dist-info/RECORD`]: 'routes/__init__.py,,\n',
  [`${SITE}/other-1.0.dist-info/RECORD`]: 'stray/__init__.py,,\n',
};

describe('names', () => {
  const LIB = { 'money.js': 'export const fee = 1;\n', 'cli.js': "import { fee } from './money.js';\n" };
  const PACKAGE = {
    'app/__init__.py': '',
    'app/money.py': 'def fee(cents, rate=1):\n    return cents\n',
    'app/cli.py': 'from app.money import fee\n\nprint(fee(1, rate=2))\n',
  };
  const using = (code: string) => ({ 'a.js': `export function f(a) {\n  return ${code};\n}\n` });
  const defining = (head: string) => ({ 'app/money.py': `${head}:\n    return 1\n` });
  table([
    ['a name that nothing defines', {}, using('round(a)'), 'undefined_name a.js:2'],
    ['the same in Python', {}, { 'a.py': 'def f():\n    return date.today()\n' }, 'undefined_name a.py:2'],
    ["a runtime's own names", {}, using('fetch(process.env.A, new URL(a)) + localStorage.a')],
    ['a name that is asked for first', {}, using("typeof gtag === 'function' && gtag(a)")],
    ['a name that another file installs', { 'setup.js': 'globalThis.db = {};\n' }, using('db.a')],
    ['a name that other files lean on too', { 'b.js': 'export const b = useThing();\n' }, using('useThing(a)')],
    ['a name that a page loads', { 'index.html': '<script src="/Chart.js"></script>' }, using('new Chart(a)')],
    ['a star import', {}, { 'a.py': 'from os import *\ndef f():\n    return getcwd()\n' }],
    ['a name that a tool gives its settings', {}, { 'settings.py': 'c.Server.port = 1\n' }],
    ['a rename that leaves an importer', LIB, { 'money.js': 'export const price = 1;\n' }, 'undefined_name cli.js:1'],
    ['an import of no such name', LIB, { 'b.js': "import { tax } from './money.js';\n" }, 'undefined_name b.js:1'],
    ['a name that is handed on', LIB, { 'money.js': "export * from './b.js';\n", 'b.js': 'export const fee = 1;\n' }],
    ['a type from declarations', LIB, { 'b.ts': "import type { Fee } from './money.js';\n" }],
    [
      'an import that was broken before',
      { ...LIB, 'money.js': 'export {};\n' },
      { 'money.js': 'export const b = 1;\n' },
    ],
    ['a rename in Python', PACKAGE, defining('def price(cents)'), 'undefined_name app/cli.py:1'],
    [
      'a rename of what is called on a module',
      { ...PACKAGE, 'app/cli.py': 'from . import money\n\nmoney.fee(1)\n' },
      defining('def price(cents)'),
      'undefined_name app/cli.py:3',
    ],
    [
      'a function that is not exported',
      LIB,
      { 'money.js': 'export const b = 1;\nconst fee = 1;\n' },
      'undefined_name cli.js:1',
    ],
    ['a function that is exported later', LIB, { 'money.js': 'const fee = 1;\nexport {\n  fee,\n};\n' }],
    ...[
      ["const { tax } = require('./m.js');\ntax();\n", 'undefined_name b.js:1'],
      ["const m = require('./m.js');\nm.tax();\n", 'undefined_name b.js:2'],
      ["const m = require('./m.js');\nm.fee();\nm.tax?.();\n"],
      ["const { tax } = require('./m.js');\nif (tax) tax();\n"],
    ].map(([code, found]) => [
      code,
      { 'm.js': 'function tax() {}\nmodule.exports = { fee };\n' },
      { 'b.js': code },
      found,
    ]),
    [
      'a new parameter of what is called on a module',
      { ...PACKAGE, 'app/cli.py': 'import app.money as money\n\nmoney.fee(1)\n' },
      defining('def fee(cents, unit)'),
      'undefined_name app/cli.py:3',
    ],
    ['a module of a package', PACKAGE, { 'b.py': 'from app import money\n' }],
    ['a new required parameter', PACKAGE, defining('def fee(cents, unit, rate=1)'), 'undefined_name app/cli.py:3'],
    ['a parameter that is gone', PACKAGE, defining('def fee(cents)'), 'undefined_name app/cli.py:3'],
    ['parameters that still fit', PACKAGE, defining('def fee(cents: int, /, *more, unit: str = "", **rest)')],
    ['a decorated function', PACKAGE, defining('import a\n@a.b\ndef fee(db, cents, rate)')],
  ]);
});

describe('syntax', () =>
  table([
    ['JavaScript', {}, { 'a.js': 'let a;\nf(g(1);\n' }, 'does_not_parse a.js:2'],
    ['JavaScript with balanced brackets', {}, { 'a.mjs': 'export const a = ;\n' }, 'does_not_parse a.mjs:1'],
    ['TypeScript', {}, { 'a.ts': 'export function f(): void {\n  g(1;\n}\n' }, 'does_not_parse a.ts:2'],
    ["Python's indentation", {}, { 'a.py': 'def f():\n    a = 1\n      b = 2\n' }, 'does_not_parse a.py:3'],
    ['a shell script', {}, { 'a.sh': 'if true; then\n' }, 'does_not_parse a.sh:2'],
    ['a trailing comma in package.json', {}, { 'package.json': '{\n"name": "a",\n}' }, 'does_not_parse package.json:3'],
    ['YAML', {}, { 'a.yml': 'a: 1\n b: [\n' }, 'does_not_parse a.yml:1'],
    ['TOML', {}, { 'a.toml': 'a = 1\nb = \n' }, 'does_not_parse a.toml:2'],
    ['a file that did not parse before', { 'a.js': 'f(' }, { 'a.js': 'g(' }],
    [
      'a BOM, CRLF and comments',
      {},
      { 'tsconfig.json': '\uFEFF{\r\n// why\r\n"a": 1,\r\n}', 'a.py': '\uFEFFa = 1\r\n' },
    ],
    [
      'JSX, and syntax that is newer than a parser',
      {},
      {
        'a.js': 'export const A = () => <b>)</b>;\n',
        'b.ts': "export type * as T from './a';\nclass A<in out T> { accessor a = `${1}` }\n",
        'c.py': 'type A[T = int] = list[T]\n',
      },
    ],
    [
      'fixtures and templates',
      {},
      { 'test/fixtures/a.js': 'f(', 'test/invalid.js': 'f(', 'chart/a.yaml': 'a: {{ .b }}: c\n' },
    ],
  ]));

describe('ignored files', () =>
  table([
    ['an import', {}, { 'src/a.ts': "import './lib/b.js';\n", 'src/lib/b.ts': '' }, 'needs_ignored_file src/a.ts:1'],
    [
      "TypeScript's option of the same name",
      { 'tsconfig.json': '{"lib": []}' },
      { 'a.ts': "import './lib/b';\n", 'lib/b.ts': '' },
      'needs_ignored_file a.ts:1',
    ],
    [
      'a Python module',
      {},
      { 'app/a.py': 'from .lib import b\n', 'app/lib/b.py': '' },
      'needs_ignored_file app/a.py:1',
    ],
    [
      'an embedded file',
      {},
      { 'a.go': 'package a\n\n//go:embed a.log\nvar s string\n', 'a.log': '' },
      'needs_ignored_file a.go:3',
    ],
    [
      "a test's data",
      {},
      { 'test/a.test.js': "read('fixtures/a.log');\n", 'test/fixtures/a.log': '' },
      'needs_ignored_file test/a.test.js:1',
    ],
    [
      "a build's output",
      { 'tsconfig.json': '{"outDir": "./lib"}' },
      { 'a.js': "import './lib/b.js';\nimport './dist/c.js';\n", 'lib/b.js': '', 'dist/c.js': '' },
    ],
    ['a file that the code writes', {}, { 'a.js': "write('run.log');\n", 'run.log': '' }],
    [
      'local settings that may be absent',
      {},
      { 'a.js': "try { require('./lib/local'); } catch {}\n", 'lib/local.js': '' },
    ],
  ]));

describe('imports', () =>
  table([
    [
      'a package that is only installed',
      NPM,
      { 'a.js': "import 'b/x';\n", 'node_modules/b/x.js': '' },
      'undeclared_import a.js:1',
    ],
    ['a package that is nowhere', NPM, { 'a.js': "require('@s/b');\n" }, 'undeclared_import a.js:1'],
    ['a package that is added with it', NPM, { ...WITH_B, 'a.js': "import 'b';\n" }],
    [
      'built-in, declared and own names',
      NPM,
      {
        'p/a.js': ['fs', 'node:test', 'a/x', 'app', '@jest/globals', '#x', '@/x', 'virtual:x']
          .map((name) => `import '${name}';\n`)
          .join(''),
      },
    ],
    [
      'aliases',
      { ...NPM, 'src/shared/x.ts': '', 'tsconfig.json': '{"paths": {"@kit/*": []}}' },
      { 'a.ts': "import 'shared/x';\nimport '@kit/x';\n" },
    ],
    [
      'a package that the project imported already',
      { ...NPM, 'old.js': "import b from 'b';\n" },
      { 'a.js': "import 'b';\n" },
    ],
    [
      'a Python package that is only installed',
      PY,
      { ...VENV, 'a.py': 'import os\nimport stray.x\n' },
      'undeclared_import a.py:2',
    ],
    ['one that a dependency brings', PY, { ...VENV, 'a.py': 'from routes import x\nimport tomllib, web\n' }],
    [
      'one under another name',
      { 'requirements.txt': 'PyYAML==6\nPillow\n' },
      { 'a.py': 'import yaml\nfrom PIL import Image\n' },
    ],
    ['an optional one', PY, { ...VENV, 'a.py': 'try:\n    import stray\nexcept ImportError:\n    pass\n' }],
    ['a project with no manifest', {}, { 'a.py': 'import stray\n', 'a.js': "import 'b';\n" }],
  ]));

const npmLock = (dependencies) => ({
  'package-lock.json': json({ packages: { '': { dependencies, devDependencies: { jest: '29' } } } }),
});
const pnpmLock = (more) => ({
  'pnpm-lock.yaml': `lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a: {specifier: ^1}\n${more}packages: {}\n`,
});
const STALE = 'stale_lockfile package.json';

describe('lockfiles', () =>
  table([
    ['npm', { ...NPM, ...npmLock({ a: '^1' }) }, WITH_B, STALE],
    ['npm, updated', { ...NPM, ...npmLock({ a: '^1' }) }, { ...WITH_B, ...npmLock({ a: '^1', b: '^2' }) }],
    ['pnpm, after a removal', { ...WITH_B, ...pnpmLock('      b: {specifier: ^2}\n') }, NPM, STALE],
    ['pnpm, updated', { ...NPM, ...pnpmLock('') }, { ...WITH_B, ...pnpmLock('      b: {specifier: ^2}\n') }],
    ['yarn', { ...NPM, 'yarn.lock': 'a@^1:\nb@^1:\n' }, WITH_B, STALE],
    [
      'a new script',
      { ...NPM, ...npmLock({}) },
      { 'package.json': NPM['package.json'].replace('{', '{"scripts":{},') },
    ],
    [
      'a package that the lockfile does not cover',
      { ...NPM, ...npmLock({}) },
      { 'site/package.json': WITH_B['package.json'] },
    ],
    [
      'uv',
      { ...PY, 'uv.lock': 'name = "web"\n' },
      { 'pyproject.toml': PY['pyproject.toml'].replace('web', 'web>=2') },
      'stale_lockfile pyproject.toml',
    ],
    [
      'Cargo',
      { 'Cargo.toml': '', 'Cargo.lock': 'name = "a"\n' },
      { 'Cargo.toml': '[dependencies]\na = "1"\nb = "1"\n' },
      'stale_lockfile Cargo.toml',
    ],
    [
      'Go',
      { 'go.mod': 'module a\n', 'go.sum': '' },
      { 'go.mod': 'module a\nrequire b.dev/c v1.0.0\n' },
      'stale_lockfile go.mod',
    ],
    [
      'Go, with a replacement',
      { 'go.mod': 'module a\n', 'go.sum': '' },
      { 'go.mod': 'module a\nrequire b.dev/c v1.0.0\nreplace b.dev/c => ./c\n' },
    ],
  ]));

describe('a commit', () => {
  test('needs the Go file that declares a name which it uses', async () => {
    const change = {
      'a.go': 'package a\n\nvar x = half(2)\n',
      'b.go': 'package a\n\nfunc half(n int) int { return n / 2 }\n',
    };
    expect(await codes({}, change, ['a.go'])).toEqual(['left_out_of_commit a.go:3']);
  });

  test('needs the lockfile of its manifest, and no unrelated file', async () => {
    const [before, change] = [
      { ...NPM, ...npmLock({ a: '^1' }) },
      { ...WITH_B, ...npmLock({ a: '^1', b: '^2' }), 'next.js': '' },
    ];
    expect(await codes(before, change, ['package.json'])).toEqual(['left_out_of_commit package.json']);
    expect(await codes(before, change, ['package.json', 'package-lock.json'])).toEqual([]);
  });
});
