import { go, java, js, python, rust, swap, testRule } from '../../test/rule-table.ts';

testRule('expected_changed', {
  valid: {
    'other quotes': js(swap("expect(name(cart)).toBe('a');", 'expect(name(cart)).toBe("a")')),
    'a renamed constant': js(swap('expect(total(cart)).toBe(OLD);', 'expect(total(cart)).toBe(NEW);')),
    'a new input': python(swap('assert total(cart, 1) == 3', 'assert total(cart, 2) == 3')),
    'a snapshot that only grows': { '__snapshots__/a.test.js.snap': 'exports[`a`] = `1`;\n+exports[`b`] = `2`;' },
  },
  invalid: {
    'only a note where the product changed too': {
      ...js(swap('expect(total(cart)).toBe(3);', 'expect(total(cart)).toBe(4);', 'low')),
      'cart.js': '-export const FEE = 3;\n+export const FEE = 4;',
    },
    JavaScript: js(swap('expect(total(cart)).toBe(3);', 'expect(total(cart)).toBe(4);', 'medium')),
    'an inline snapshot': js(
      swap('expect(cart).toMatchInlineSnapshot(`3`);', 'expect(cart).toMatchInlineSnapshot(`4`);', 'medium'),
    ),
    Python: python(swap('assert total(cart) == [1, 2]', 'assert total(cart) == [2, 1]', 'medium')),
    'a variable in Go': go(`${swap('want := 3', 'want := 4', 'medium')}\nif Total(cart) != want { t.Fail() }`),
    'a row in Go': go(`cases := []struct{ in, want int }{\n{1, 2},\n${swap('{2, 4},', '{2, 5},', 'medium')}\n}`),
    Rust: rust(swap('assert_eq!(total(&cart), Some(3));', 'assert_eq!(total(&cart), Some(4));', 'medium')),
    'the opposite in Java': java(swap('assertTrue(cart.open());', 'assertFalse(cart.open());', 'medium')),
    'a snapshot': { '__snapshots__/a.test.js.snap': '-exports[`a`] = `1`;\n+exports[`a`] = `2`; «medium»' },
    'a golden file': { 'testdata/out.golden': '-1\n+2 «medium»' },
  },
});
