import { expect, test } from 'vitest';
import { all, reviewOf } from '../../test/rule-table.ts';
import { suiteOf } from '../suite/pairing.ts';
import { assertionsOf } from '../suite/test-case.ts';
import { withDiff } from './diff.ts';

const FILES = {
  'a.test.ts': (n) => `it('é😀${n}', () => {\n  expect(f(${n})).toBe(2);\n});`,
  'test_a.py': (n) => `@slow\ndef test_${n}():\n    assert f(${n}) == 2\n`,
  'a_test.go': (n) => `func Test${n}(t *testing.T) {\n\tassert.Equal(t, 2, F(${n}))\n}`,
  'a.rs': (n) => `#[test]\nfn t${n}() {\n    assert_eq!(f(${n}), 2);\n}`,
  'FooTest.java': (n) => `class T${n} {\n  @Test\n  void t() {\n    assertEquals(2, f(${n}));\n  }\n}`,
};

test.each(Object.entries(FILES))('in %s, an untouched test is folded, and whole when a rule asks', (path, write) => {
  const [before, after] = [
    [1, 3, 5],
    [1, 4, 5],
  ].map((numbers) => `${numbers.map(write).join('\n')}\n`);
  return withDiff([{ path, before, after }], undefined, async (diff) => {
    const [first] = suiteOf(diff).pairs;
    expect(first.after.isFolded).toBe(true);
    expect(
      diff.files[0].after.root
        .descendantsOfType(['number', 'integer', 'int_literal', 'integer_literal', 'decimal_integer_literal'])
        .map(({ text }) => text),
    ).not.toContain('1');
    expect(assertionsOf(first.after)).toMatchObject([{ relation: 'equal' }]);
  });
});

test('a folded test that a comment swallows is still lost', async () => {
  const [kept, lost] = [1, 7].map(FILES['a.test.ts']);
  const { findings } = await reviewOf({ 'a.test.ts': `${kept}\n+/*\n${lost}\n+*/\n${all('+', '// Later.')}` });
  expect(findings).toMatchObject([{ code: 'test_deleted', severity: 'high', line: 5 }]);
});
