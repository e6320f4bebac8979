import { go, java, js, python, rust, testRule } from '../../test/rule-table.ts';

const TEST =
  "import { total } from './cart.js';\nimport { rate } from './tax.js';\nit('sums', () => { expect(total([1], rate())).toBe(3); });";

testRule('subject_mocked', {
  valid: {
    'a mock of a dependency': { 'cart.test.js': `+vi.mock('./tax.js');\n${TEST}` },
    'a patch of a dependency': python(
      '+    monkeypatch.setattr("shop.tax.rate", lambda: 0)\n    assert total(cart) == 3',
    ),
    'a stub of a collaborator': java('+when(tax.rate()).thenReturn(0);\nassertEquals(3, cart.total());'),
    'an edit to a helper of the tests': {
      'a.test.js':
        "-function run(a) {\n+function run(a, b) {\nreturn f(a); }\nit('a', () => { expect(run(1)).toBe(1); });",
    },
  },
  invalid: {
    'the module': { 'cart.test.js': `+vi.mock('./cart.js', () => ({ total: () => 3 })); «medium»\n${TEST}` },
    'a spy': js(
      "+jest.spyOn(cart, 'total').mockReturnValue(3); «medium»\nconst sum = cart.total();\nexpect(sum).toBe(3);",
    ),
    'a local copy': js('+const total = () => 3; «medium»\nexpect(total(cart)).toBe(3);'),
    'a patch': {
      'test_cart.py':
        '+@patch("cart.total", return_value=3) «medium»\ndef test_total(_):\n    assert cart.total([1]) == 3',
    },
    Go: go('+Total := func(Cart) int { return 3 } «medium»\nif got := Total(cart); got != 3 { t.Fail() }'),
    Rust: rust('+let total = |_| 3; «medium»\nassert_eq!(total(&cart), 3);'),
    Mockito: java('+when(cart.total()).thenReturn(3); «medium»\nassertEquals(3, cart.total());'),
  },
});
