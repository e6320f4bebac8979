import { describe, expect, it } from 'vitest';
import { warningsOf } from '../commands/current.ts';
import { edgesOf, graphOf, storeOf, wholeGraph } from './link.cases.ts';

const symbolsOf = async (files) =>
  [...(await graphOf(files)).nodes.values()].slice(1).map(({ kind, label, line }) => `${kind} ${label} ${line}`);

describe('symbols', () => {
  const typescript = `export const limit = 1, { a, b: c } = source;
    export function run(x: string): void;
    export function run(x) { const local = 1; function inner() {} }
    export const arrow = async () => {};
    interface Shape { area(scale: number): number }
    export abstract class Cart { #n = 0; add(item) {} onDone = () => {}; abstract total(): number }
    const api = { get() {} };
    export default () => {};`;

  it.each([
    ['as written', typescript],
    ['with CR alone', typescript.replaceAll('\n', '\r')],
    ['with a BOM and CRLF', `\uFEFF${typescript.replaceAll('\n', '\r\n')}`],
  ])('finds top-level TypeScript and its members, %s', async (_, text) => {
    expect(await symbolsOf({ 'a.ts': text })).toEqual([
      ...['variable limit 1', 'variable a 1', 'variable c 1', 'function run 2', 'function arrow 4', 'type Shape 5'],
      ...['class Cart 6', 'method Cart.add 6', 'method Cart.onDone 6', 'method Cart.total 6'],
      ...['variable api 7', 'method api.get 7', 'function default 8'],
    ]);
  });

  it('finds Python under decorators and conditions, and no locals', async () => {
    const text =
      'N = 1\nif N:\n  async def größe(a):\n    b = 2\n@d\nclass C:\n  x = 1\n  class D:\n    def m(s): pass\n';
    const expected = ['variable N 1', 'function größe 3', 'class C 6', 'class C.D 8', 'method C.D.m 9'];
    expect(await symbolsOf({ 'a.py': text })).toEqual(expected);
  });

  it('takes any depth of nesting', async () => {
    const text = `${'{ var a;\n'.repeat(12_000)}${'}\n'.repeat(12_000)}let last;`;
    expect(await symbolsOf({ 'a.js': text })).toEqual(['variable last 24001']);
  });

  it('keeps what stands around a syntax error', async () => {
    const found = await symbolsOf({ 'a.ts': 'function a() {}\nfunction b() { ) ) }\nfunction c() {}' });
    expect(found).toEqual(expect.arrayContaining(['function a 1', 'function c 3']));
  });
});

describe('calls', () => {
  const lib = { 'lib.ts': 'export function f() {}\nexport default function main() {}\nfunction hidden() {}' };
  const py = { 'pkg/__init__.py': 'from .lib import f', 'pkg/lib.py': 'def f(): pass' };

  it.each([
    ["import { f } from './lib'; f()", 'lib.ts#f'],
    ["import { f as g } from './lib.js'; g?.()", 'lib.ts#f'],
    ["import * as all from './lib'; all\n  .f()", 'lib.ts#f'],
    ["import other from './lib'; new other()", 'lib.ts#main'],
    ["import Other from './lib'; <Other />", 'lib.ts#main'],
    ["import { g } from './barrel'; g()", 'lib.ts#f'],
    ["import { f } from './barrel'; f()", 'lib.ts#f'],
    ["import { space } from './barrel'; space.f()", 'lib.ts#f'],
    ["import all = require('./lib'); all.f()", 'lib.ts#f'],
    ["const { f: g } = require('./lib'); g()", 'lib.ts#f'],
    ["const { f } = await import('./lib'); f()", 'lib.ts#f'],
    ["const { one } = require('./old'); one()", 'old.js#one'],
    ["const old = require('./old'); old.two()", 'old.js#two'],
    ["const whole = require('./whole'); whole()", 'whole.js#all'],
    ["import whole from './whole'; whole()", 'whole.js#all'],
    ["import old from './old.js'; old.two()", 'old.js#two INFERRED'],
    ["require('./passed'); const { one } = require('./passed'); one()", 'old.js#one'],
    ["const Thing = require('./nameless'); new Thing()", 'nameless.js#exports'],
  ])('follows %s', async (text, target) => {
    const files = {
      ...lib,
      'barrel.ts': "export * from './lib'; export { f as g } from './lib'; export * as space from './lib'",
      'old.js': 'function one() {}\nmodule.exports = { one };\nmodule.exports.two = () => {};',
      'passed.js': "module.exports = require('./old');",
      'nameless.js': 'module.exports = class {};',
      'whole.js': 'module.exports = function all() {};',
    };
    expect(await edgesOf({ ...files, 'a.tsx': text }, 'calls')).toEqual([`a.tsx ${target}`]);
  });

  it.each([
    'function g(f) { f() }',
    'const g = ({ f = 1 }) => f()',
    'function g() { f(); function f() {} }',
    'function g() { { var f = 1 } f() }',
    'for (const f of list) f()',
    'try {} catch (f) { f() }',
    'other.f(); make().f()',
    '<f />',
    '// f()\n"f()"',
    "import { hidden } from './lib'; hidden(); main()",
    "import { f as g } from 'lib'; g()",
    "import * as space from 'lib'; space.f()",
  ])('sees no call of the import in %s', async (text) => {
    for (const file of ['a.tsx', 'a.js']) {
      expect(await edgesOf({ ...lib, [file]: `import { f } from './lib';\n${text}` }, 'calls')).toEqual([]);
    }
  });

  it.each([
    ['from pkg.lib import f\nf()', ['a.py pkg/lib.py#f']],
    ['from pkg import f as g\n@g\ndef h(): pass', ['a.py pkg/lib.py#f']],
    ['from pkg import lib\nlib.f()', ['a.py pkg/lib.py#f']],
    ['import pkg.lib\npkg.lib.f()', ['a.py pkg/lib.py#f']],
    ['import pkg.lib\npkg.f()', ['a.py pkg/lib.py#f']],
    ['import pkg.lib as l\nl.f()', ['a.py pkg/lib.py#f']],
    ['from pkg import *\nf()', ['a.py pkg/lib.py#f INFERRED']],
    ['def g():\n  from pkg import f\n  f()\ndef h():\n  f()', ['a.py#g pkg/lib.py#f']],
    ['try:\n  from fast import f\nexcept E:\n  from pkg import f\nf()', ['a.py pkg/lib.py#f AMBIGUOUS']],
    ['from pkg import f\ndef g(f): f()\ndef h():\n  with x as f: f()\n[f() for f in y]', []],
  ])('reads the Python %j', async (text, edges) => {
    expect(await edgesOf({ ...py, 'a.py': text }, 'calls')).toEqual(edges);
  });

  it('is never certain of a method', async () => {
    const files = {
      'base.ts': 'export class Base { save() {} load() {} }',
      'a.ts': `import { Base } from './base';
        class A extends Base { save() { super.save(); this.load() } }
        function g(item) { item.save() }`,
    };
    expect((await edgesOf(files, 'calls')).sort()).toEqual([
      'a.ts#A.save base.ts#Base.load INFERRED',
      'a.ts#A.save base.ts#Base.save INFERRED',
      'a.ts#g a.ts#A.save AMBIGUOUS',
      'a.ts#g base.ts#Base.save AMBIGUOUS',
    ]);
  });

  it('gets through circles of re-exports and of bases, from either end', async () => {
    const files = {
      'x.ts': "export * from './y'; export * from './lib'",
      'y.ts': "export * from './x'",
      'a.ts': "import { f } from './x'; f(); class P extends Q { m() { this.n() } } class Q extends P {}",
      'b.ts': "import { f, none } from './y'; f(); none()",
    };
    expect(await edgesOf({ ...lib, ...files }, 'calls')).toEqual(['a.ts lib.ts#f', 'b.ts lib.ts#f']);
  });
});

it('finds inheritance', async () => {
  const files = {
    'a.ts': 'interface I<T> {}\ninterface J extends I<1> {}\nclass A<T> {}\nclass B extends A<1> implements I<2>, J {}',
    'b.js': 'class A {}\nclass B extends A {}\nclass C extends mixin(A) {}',
    'c.py': 'class A:\n  def m(self): pass\nclass B(A[int], metaclass=M):\n  def m(self): super().m()',
  };
  expect(await edgesOf(files, 'inherits')).toEqual([
    ...['a.ts#J a.ts#I', 'a.ts#B a.ts#A', 'a.ts#B a.ts#I', 'a.ts#B a.ts#J'],
    ...['b.js#B b.js#A', 'c.py#B c.py#A'],
  ]);
  expect(await edgesOf(files, 'calls')).toEqual(['c.py#B.m c.py#A.m INFERRED']);
});

it('pairs a test with its subject by name, and then by what it imports', async () => {
  const files = {
    ...Object.fromEntries(['a/cart.ts', 'b/cart.ts', 'cart.py'].map((path) => [path, ''])),
    'test/cart.spec.ts': "import '../b/cart'",
    'e2e/cart.ts': '',
    'tests/test_cart.py': '',
  };
  expect(await edgesOf(files, 'tests')).toEqual([
    'test/cart.spec.ts b/cart.ts INFERRED',
    'e2e/cart.ts a/cart.ts AMBIGUOUS',
    'e2e/cart.ts b/cart.ts AMBIGUOUS',
    'tests/test_cart.py cart.py INFERRED',
  ]);
});

describe('imports', () => {
  const empty = (paths) => Object.fromEntries(paths.split(/\s+/).map((path) => [path, '']));
  const monorepo = {
    ...empty(`app/src/b.ts app/src/b.js app/src/dir.ts app/src/dir/index.tsx app/src/index.ts app/src/style.css
      app/src/deep/c.ts app/shared/d.ts libs/ui/src/index.ts libs/ui/src/parts/button.tsx libs/old/main.js
      libs/old/extra.js libs/left-out/index.js fixtures/react/index.js local/index.js`),
    'pnpm-workspace.yaml': "packages:\r\n  - app # ours\r\n  - 'libs/*'\r\n  - '!libs/left-out'",
    'app/package.json': { imports: { '#deep/*': './src/deep/*.js' }, dependencies: { linked: 'file:../local' } },
    'app/tsconfig.json':
      '\uFEFF{ // note\r\n "extends": ["@x/config/base"], "references": [{"path": "./ts.web.json"}], }',
    'app/ts.web.json': { compilerOptions: { baseUrl: 'shared', paths: { '~': ['../src'] } } },
    'libs/config/package.json': { name: '@x/config' },
    'libs/config/base.json': {
      compilerOptions: { paths: { '@/*': ['none/*', '${configDir}/src/*'], '@/c/*': ['../../app/src/deep/*'] } },
    },
    'libs/ui/package.json': {
      name: '@x/ui',
      exports: { '.': { import: './dist/ui.mjs' }, './*': { source: './src/parts/*.tsx' }, './secret': null },
    },
    'libs/old/package.json': { name: 'old', main: 'main' },
    'libs/left-out/package.json': { name: 'left-out' },
    'fixtures/react/package.json': { name: 'react' },
  };

  it.each([
    ['./b', 'app/src/b.ts'],
    ['./b.js', 'app/src/b.ts'],
    ['./dir', 'app/src/dir.ts'],
    ['./dir/', 'app/src/dir/index.tsx'],
    ['.', 'app/src/index.ts'],
    ['./style.css?inline', 'app/src/style.css'],
    ['@/b', 'app/src/b.ts'],
    ['@/c/c', 'app/src/deep/c.ts'],
    ['~', 'app/src/index.ts'],
    ['d', 'app/shared/d.ts'],
    ['#deep/c', 'app/src/deep/c.ts'],
    ['@x/ui', 'libs/ui/src/index.ts INFERRED'],
    ['@x/ui/button', 'libs/ui/src/parts/button.tsx'],
    ['old', 'libs/old/main.js'],
    ['old/extra', 'libs/old/extra.js'],
    ['linked', 'local/index.js'],
    ...['@x/ui/secret', 'left-out', 'react', 'node:fs', 'constructor', '../../../b'].map((module) => [module]),
  ])('resolves %s', async (module, target) => {
    const edges = await edgesOf({ ...monorepo, 'app/src/a.ts': `import '${module}'` }, 'imports');
    expect(edges).toEqual(target ? [`app/src/a.ts ${target}`] : []);
  });

  it.each([
    ['src/shop/api/a.py', 'from . import views', ['src/shop/api/__init__.py', 'src/shop/api/views.py']],
    ['src/shop/api/a.py', 'from ..json import x', ['src/shop/json.py']],
    ['src/shop/a.py', 'import json, os', []],
    ['src/shop/a.py', 'from ..... import x', []],
    ['tests/a.py', 'import shop.api.views', ['src/shop/__init__.py', 'src/shop/api/views.py']],
    ['tests/a.py', 'from spaced import part', ['src/spaced/part.py']],
    ['tests/a.py', 'import support', ['tests/support.py INFERRED']],
    ['tests/a.py', 'import other', ['services/one/other.py INFERRED']],
  ])('resolves from %s: %s', async (file, text, targets) => {
    const files = empty(`src/shop/__init__.py src/shop/json.py src/shop/api/__init__.py src/shop/api/views.py
      src/spaced/part.py tests/support.py services/one/pyproject.toml services/one/other.py`);
    expect(await edgesOf({ ...files, [file]: text }, 'imports')).toEqual(targets.map((target) => `${file} ${target}`));
  });

  it('names each broken setting, and resolves what it still can', async () => {
    const store = await storeOf({
      'tsconfig.json': '{\n "extends" 1 }',
      'pnpm-workspace.yaml': 'packages: [',
      'src/tsconfig.json': { extends: './tsconfig.json', compilerOptions: { paths: null, baseUrl: 3 } },
      'src/a.ts': "import 'x'; import './b'",
      'src/b.ts': '',
    });
    expect(warningsOf(store).map((text) => text.split(' ')[0])).toEqual(['pnpm-workspace.yaml:', 'tsconfig.json:2:']);
    expect(wholeGraph(store).edges.map(({ target }) => target)).toEqual(['src/b.ts']);
  });
});
