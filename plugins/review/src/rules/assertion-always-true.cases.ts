import { go, java, js, python, rust, swap, testRule } from '../../test/rule-table.ts';

const rows = (table) => Object.fromEntries(table.map(([language, from, to]) => [to, language(swap(from, to, 'high'))]));
const [JS, PYTHON] = ['expect(total(cart)).toBe(3);', 'assert total(cart) == 3'];

testRule('assertion_always_true', {
  valid: {
    'a call compared with what it calls': python(swap('assert fields(C) == [x]', 'assert fields(C()) is fields(C)')),
    'a check that a value equals itself, beside the others': java(
      'assertEquals(3, cart.total());\n+assertEquals(cart, cart);',
    ),
    'a value kept from before a call': js(
      '+const before = cart.count;\n+touch(cart);\n+expect(cart.count).toBe(before);',
    ),
    'a new expected value by name': python('-    expected = 3\n+    expected = 4\n    assert total(cart) == expected'),
  },
  invalid: {
    ...rows([
      [js, JS, 'expect(true).toBe(true);'],
      [js, JS, 'expect(1).toBeTruthy();'],
      [js, JS, 'expect(total(cart)).toBe(total(cart));'],
      [js, JS, 'assert.ok(total(cart) === 3 || true);'],
      [js, JS, 'expect(cart.items.length).toBeGreaterThanOrEqual(0);'],
      [js, JS, 'expect(name(cart)).toMatch(/.*/);'],
      [python, PYTHON, 'assert True'],
      [python, PYTHON, 'assert 1 == 1'],
      [python, PYTHON, 'assert (total(cart) == 3, "wrong total")'],
      [go, 'if Total(cart) != 3 { t.Fail() }', 'if false && Total(cart) != 3 { t.Fail() }'],
      [go, 'if got != want { t.Fail() }', 'if got != got { t.Fail() }'],
      [rust, 'assert_eq!(total(&cart), 3);', 'assert!(true);'],
      [java, 'assertEquals(3, cart.total());', 'assertFalse(false);'],
    ]),
    'an expected value taken from the result': go(
      'got := Total(cart)\n-want := 3\n+want := got\nif got != want { t.Fail() } «high»',
    ),
    'a result replaced by the expected value': python(
      '-    result = total(cart)\n+    result = 3\n    assert result == 3 «high»',
    ),
    'a new test that cannot fail, as a doubt': {
      'a.test.js': "+it('works', () => { expect(true).toBe(true); }); «medium»",
    },
  },
});
