import { expect, test } from 'vitest';
import { all, reviewOf } from '../../test/rule-table.ts';
import { suiteOf } from '../suite/pairing.ts';
import { assertionsOf, untouchedTests } from '../suite/test-case.ts';
import { diffOf } from './diff.ts';
import { Layout } from './layout.ts';

const FILES = {
  'a.test.ts': (n) => `it('é😀${n}', () => {\n  expect(f(${n})).toBe(2);\n});`,
  'test_a.py': (n) => `@slow\ndef test_${n}():\n    assert f(${n}) == 2\n`,
  'a_test.go': (n) => `func Test${n}(t *testing.T) {\n\tassert.Equal(t, 2, F(${n}))\n}`,
  'a.rs': (n) => `#[test]\nfn t${n}() {\n    assert_eq!(f(${n}), 2);\n}`,
  'FooTest.java': (n) => `class T${n} {\n  @Test\n  void t() {\n    assertEquals(2, f(${n}));\n  }\n}`,
};
const NUMBERS = ['number', 'integer', 'int_literal', 'integer_literal', 'decimal_integer_literal'];

test.each(Object.entries(FILES))(
  'in %s, an untouched test is parsed only when a rule asks for it',
  async (path, write) => {
    const [before, after] = [
      [1, 3, 5],
      [1, 4, 5],
    ].map((numbers) => `${numbers.map(write).join('\n')}\n`);
    const diff = await diffOf([{ path, before, after }], undefined);
    const [file] = diff.files;
    expect(new Set(file.after.root.descendantsOfType(NUMBERS).map(({ text }) => text))).toEqual(new Set(['4', '2']));
    const { pairs, added } = suiteOf(diff);
    expect(pairs.length + added.length).toBe(1);
    expect(untouchedTests(file, /\(5\)/).map(assertionsOf)).toMatchObject([[{ relation: 'equal' }]]);
  },
);

const [js, python] = [FILES['a.test.ts'], FILES['test_a.py']];
const inside = (text: string) => text.replace(/^/gm, '  ');

test('an untouched test that a comment swallows is lost', async () => {
  const { findings } = await reviewOf({ 'a.test.ts': `${js(1)}\n+/*\n${js(7)}\n+*/\n${all('+', '// Later.')}` });
  expect(findings).toMatchObject([{ code: 'test_deleted', severity: 'high', line: 5 }]);
});

test.each(
  Object.entries({
    'its suite is skipped': {
      'a.test.ts': `-describe('a', () => {\n+describe.skip('a', () => {\n${inside(js(1))}\n});\n${js(2)}`,
    },
    'its suite returns first': {
      'a.test.ts': `describe('a', () => {\n${inside(js(1))}\n+  return;\n${inside(js(2))}\n});`,
    },
    'the function that declares it loses its caller': {
      'a.test.ts': `${js(1)}\nfunction more() {\n${inside(js(2))}\n}\n-more();`,
    },
    'its module is marked': { 'test_a.py': `${python(1)}\n+pytestmark = [\n+    pytest.mark.skip,\n+]` },
    'a later function takes its name': { 'test_a.py': `${python(1)}\n${python(2)}\n+def test_1():\n+    pass` },
  }),
)('an untouched test is followed when %s', async (_, files) => {
  expect((await reviewOf(files)).findings).toContainEqual(expect.objectContaining({ severity: 'high' }));
});

test('code in an untouched string is no code', async () => {
  const text = `const sample = \`\n${js(1)}\n-it('a', () => {});\n+it.only('a', () => {});\n${js(2)}\n\`;\n${js(3)}`;
  expect((await reviewOf({ 'a.test.ts': text })).findings).toEqual([]);
});

test.each([
  ['typescript', '/** a\nb */\n@c\nclass A {\n  x = /`/;\n}\nconst b = `\nc\n`;\nif (a) {\n} else {\n}', [0, 6, 9]],
  ['javascript', 'function f() {\nreturn 1;\n}\nconst a =\nb;\nf(a,\n  b\n);\ng();', [0, 3, 5, 8]],
  ['python', 'a = """\ndef b():\n"""\n# c\n@d(\n  1\n)\ndef e():\n    pass\ntry:\n  f\nexcept G:\n  h', [0, 3, 9]],
  ['go', 'func a() {\nwalk:\n\tb("}")\n}\nvar c = `\n}`', [0, 4]],
  ['rust', 'fn a<\'b>() {\n    r#"\n"}"#;\n}\n#[test]\nfn c() {}', [0, 4]],
  ['java', 'class A {\n/* never closed\n}\nclass B {}', []],
  ['javascript', 'a();\n}\nb();', []],
] as const)('%s is split only between whole statements: %j', (grammar, text, starts) => {
  const layout = new Layout(text, text.split('\n'), grammar);
  expect(layout.partsOf(layout.file).map(({ from }) => from)).toEqual(starts);
});
