import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SAMPLES } from '../languages/samples.cases.ts';
import { Table } from '../store/table.ts';
import { changed, storeOf, wholeGraph } from './link.cases.ts';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 25);

/** Files whose meaning depends on each other's in as many ways as a few lines allow. */
const TANGLES = {
  modules: {
    paths: ['a.ts', 'b.ts', 'b/index.ts', 'c.ts', 'c.test.ts'],
    lines: [
      ...['a', 'b', 'c'].flatMap((module) => [
        `export * from './${module}';`,
        `import { f, K } from './${module}'; f(); class L extends K { n(x) { this.m(); x.m() } }`,
        `export { f as g, L as K } from '${module}';`,
        `import d, * as all from './${module}'; all.g(); d();`,
      ]),
      ...[
        'export function f() {}',
        'export class K { m() {} }',
        'export class K {}',
        'export default f;',
        'export { L };',
      ],
    ],
    others: [
      ['tsconfig.json', '{"compilerOptions":{"baseUrl":"."}}'],
      ['b/package.json', '{"main":"../a"}'],
      ['b/package.json', '{"main":"../c"}'],
    ],
  },
  packages: {
    paths: ['p/__init__.py', 'p/a.py', 'p/b.py', 'p.py', 'src/q.py', 'x/test_a.py'],
    lines: [
      ...['p', 'p.a', 'p.b', 'q'].flatMap((module) => [`from ${module} import *`, `from ${module} import f, a`]),
      ...['def f(): pass', 'f(); a.f()', 'class K:\n  def m(self): pass', 'class L(K):\n  def n(self): self.m()'],
    ],
    others: [['p/setup.py', '']],
  },
  namespaces: {
    paths: ['A.java', 'B.java', 'x/A.java', 'ATest.java'],
    lines: [
      ...['package p;', 'package q;', 'import p.*;', 'import q.A;', 'import static p.B.*;', 'class A { void m() {} }'],
      ...['class A extends B {}', 'class B { void m() {} }', 'class C extends A { void n(B b) { m(); b.m(); } }'],
    ],
    others: [['README.md', '[a](A.java)']],
  },
};

async function expectSameAsFresh(start, steps) {
  const files = { ...start };
  let store = await storeOf(files);
  for (const changes of steps) {
    const { sources, links } = await changed(store, changes);
    store = { sources: new Table(sources.compacted()), links: new Table(links.compacted()) };
    for (const [path, text] of Object.entries(changes))
      text === null ? delete files[path] : Object.assign(files, { [path]: text });
    expect(wholeGraph(store)).toEqual(wholeGraph(await storeOf(files)));
  }
}

const stepsOf = (change) =>
  fc.array(fc.array(change, { minLength: 1, maxLength: 2 }).map(Object.fromEntries), { minLength: 3, maxLength: 6 });

it.each(Object.entries(TANGLES))(
  'links %s after any changes as a fresh build does',
  async (_, { paths, lines, others }) => {
    const text = fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 4 }).map((each) => each.join('\n'));
    const start = fc.record(Object.fromEntries(paths.map((path) => [path, text])));
    const other = fc.constantFrom(...others, ...others.map(([path]) => [path, null]));
    const change = fc.oneof({ weight: 8, arbitrary: fc.tuple(fc.constantFrom(...paths), fc.option(text)) }, other);
    await fc.assert(fc.asyncProperty(start, stepsOf(change), expectSameAsFresh), { seed: 1, numRuns: RUNS });
  },
);

it.each(Object.entries(SAMPLES))(
  'links %s after files are swapped, cut and deleted as a fresh build does',
  async (_, { files }) => {
    const texts = Object.values(files).flatMap((text) => [text, text.slice(0, text.length / 2)]);
    const change = fc.tuple(fc.constantFrom(...Object.keys(files)), fc.option(fc.constantFrom(...texts)));
    const property = fc.asyncProperty(stepsOf(change), (steps) => expectSameAsFresh(files, [...steps, files]));
    await fc.assert(property, { seed: 1, numRuns: Math.ceil(RUNS / 8) });
  },
);

it('links again only the files that asked about what has changed', async () => {
  const before = await storeOf({
    'lib.ts': 'export function f() {}',
    'f.ts': "import { f } from './lib'; f()",
    'g.ts': "import { g } from './lib'; g()",
  });
  const after = await changed(before, { 'lib.ts': 'export function f() { return 1 }\nexport function g() {}' });
  expect(after.links.packs.at(-1).header.paths).toEqual(['g.ts', 'lib.ts']);
});
