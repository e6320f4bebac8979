import { go, java, js, python, rust, swap, testRule } from '../../test/rule-table.ts';

testRule('assertion_removed', {
  valid: {
    'a call that no longer says it must not throw': js(swap('assert.doesNotThrow(() => pay(cart));', 'pay(cart);')),
    'an object that only makes assertions': go(
      '-assert := assert.New(t)\n-assert.Equal(3, Total(cart))\n+assert.Equal(t, 3, Total(cart))',
    ),
    'repeats turned into a table': {
      'test_a.py':
        '-def test_a():\n+@pytest.mark.parametrize("bad", [1, 2])\n+def test_a(bad):\n-    with pytest.raises(Oops):\n-        f(1)\n    with pytest.raises(Oops):\n-        f(2)\n+        f(bad)',
    },
    'assertions in another order': js('-expect(cart.a).toBe(1);\nexpect(cart.b).toBe(2);\n+expect(cart.a).toBe(1);'),
    'one written twice': js('expect(cart.a).toBe(1);\n-expect(cart.a).toBe(1);'),
    'one moved to a helper': {
      'test_a.py':
        '+def sane(r):\n+    assert r.code == 0\ndef test_a():\n    r = run()\n-    assert r.code == 0\n+    sane(r)\n    assert r.out == "a"',
    },
    'a test split in two': {
      'a.test.js': "it('a', () => {\nexpect(f(1)).toBe(2);\n+});\n+it('b', () => {\nexpect(f(5)).toBe(6);\n});",
    },
    'one about a field that is gone': {
      ...go('assert.Equal(t, 1, cart.Count)\n-assert.Equal(t, 2, cart.Coupon)'),
      'cart.go': 'package cart\ntype Cart struct {\nCount int\n-Coupon int\n}',
    },
    'another library': java(swap('assertEquals(3, cart.total());', 'assertThat(cart.total()).isEqualTo(3);')),
    'a plain Go check turned into testify': go(
      '-if got := Total(cart); got != 3 {\n-t.Errorf("got %d", got)\n-}\n+require.Equal(t, 3, Total(cart))',
    ),
    'a new message': python(swap('assert total(cart) == 3', 'assert total(cart) == 3, "wrong total"')),
  },
  invalid: {
    'a failure turned into a skip': go(
      '-if Total(cart) != 3 { «high»\n-t.Fatal("wrong")\n+if Total(cart) != 3 {\n+t.Skip("wrong")\n}',
    ),
    'turned into console.assert': js('-assert.ok(total(cart) === 2); «high»\n+console.assert(total(cart) === 2);'),
    JavaScript: js('expect(cart.a).toBe(1);\n-expect(cart.b).toBe(2); «high»'),
    'commented out': js('assert.equal(cart.a, 1);\n-assert.equal(cart.b, 2); «high»\n+// assert.equal(cart.b, 2);'),
    'turned into a log': js('-expect(total(cart)).toBe(2); «high»\n+console.log(total(cart));'),
    'left without its matcher': js('-expect(total(cart)).toBe(2); «high»\n+expect(total(cart));'),
    chai: js('-expect(cart.open).to.be.true; «high»\ncart.a.should.equal(1);'),
    Python: python('    assert cart.a == 1\n-    self.assertEqual(cart.b, 2) «high»'),
    'half of a conjunction': python('-    assert cart.a == 1 and cart.b == 2 «high»\n+    assert cart.a == 1'),
    'pytest.raises': python('-    with pytest.raises(ValueError): «high»\n-        pay(cart)'),
    Go: go('-if Total(cart) != 3 { «high»\n-t.Fatal("wrong")\n-}'),
    't.Errorf turned into t.Logf': go(
      '-if Total(cart) != 3 { «high»\n-t.Errorf("wrong")\n+if Total(cart) != 3 {\n+t.Logf("wrong")\n}',
    ),
    Rust: rust('assert!(cart.open);\n-assert_eq!(total(&cart), 3); «high»'),
    Java: java('assertTrue(cart.open());\n-verify(bank).charge(3); «high»'),
    'although another test gains the same words': {
      'test_a.py':
        'def test_a():\n    r = run("a")\n-    assert r.code == 0 «high»\n+def test_b():\n+    r = other(9, 8)\n+    assert r.code == 0',
    },
    'with a new call in its place, as a doubt': js('-expect(cart.b).toBe(2); «medium»\n+lookOver(cart);'),
  },
});
