import { all, testRule } from '../../test/rule-table.ts';

const ADDS = "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});";
const ROUNDS = "test('rounds halves up', () => {\n  expect(round(2.5, 'ceil')).toBe(30);\n});";
const gone = (text, severity = 'high') => all('-', text).replace(/$/m, ` «${severity}»`);
const PY = 'def test_rounds():\n    assert round_up(2.5) == 3';

testRule('test_deleted', {
  valid: {
    'a test whose copy remains in a file that did not change': {
      'a.test.js': "import { add } from './add.js';\n-it('adds', () => {\n-  expect(add(1, 2)).toBe(3);\n-});",
      'b.test.js': "import { add } from './add.js';\nit('sums', () => {\n  expect(add(1, 2)).toBe(3);\n});",
    },
    'two tests merged into one': {
      'a.test.js': "it('a', () => {\nexpect(f(1)).toBe(2);\n-});\n-it('b', () => {\nexpect(g(3)).toBe(4);\n});",
    },
    'a test that a wrapper of the project declares': {
      'a.test.js': ROUNDS.replace(/.*/, (head) => `-${head}\n+${head.replace('test', 'browserTest')}`),
    },
    'a function renamed with its test': {
      'a.py': '-def up(x):\n+def ceiling(x):\n    return math.ceil(x)',
      'test_a.py': '-def test_up():\n-    assert up(2.5) == 3\n+def test_ceiling():\n+    assert ceiling(2.5) == 3',
    },
    'a function whose name is also a word in a title': {
      'math.js': 'export const add = (a, b) => a + b;\n-export const round = (x) => Math.round(x);',
      'a.test.js': `${ADDS.replace('adds', 'does not round')}\n${all('-', ROUNDS)}`,
    },
    'a test moved to another file': { 'a.test.js': `${ADDS}\n${all('-', ROUNDS)}`, 'b.test.js': all('+', ROUNDS) },
    'a renamed file': { 'a.test.js -> test/math.spec.ts': ROUNDS },
    'a renamed test': { 'test_a.py': '-def test_rounds():\n+def test_half_goes_up():\n    assert round_up(2.5) == 3' },
    'a test put in a suite and reformatted': {
      'a.test.js': `${all('-', ROUNDS)}\n${all('+', 'describe("m", () => {\n it("up", function () {\n expect(\n round(2.5, "ceil",),\n ).toBe(30)\n })\n})')}`,
    },
    'a function removed with its test': {
      'math.js': 'export const add = (a, b) => a + b;\n-export const round = (x) => Math.round(x);',
      'a.test.js': `${ADDS}\n${all('-', ROUNDS)}`,
    },
    'a module removed with its test file': {
      'src/money.js': '-export default (x) => x * 2;',
      'test/money.test.js': all('-', ROUNDS),
    },
    'an option removed with its test': {
      'fmt.py': '-def show(x, fancy_mode=False):\n+def show(x):\n    return x',
      'test_fmt.py': `${PY}\n-def test_other():\n-    assert show(1, fancy_mode=True) == 1`,
    },
    'a Rust function removed with the test beside it': {
      'src/lib.rs': `pub fn add() {}\n${all('-', 'pub fn twice(x: i32) -> i32 { x * 2 }\n#[test]\nfn doubles() { assert_eq!(twice(2), 4); }')}`,
    },
    'a Java method removed with its test': {
      'Cart.java': 'class Cart {\n-  int discount() { return 5; }\n}',
      'CartTest.java': `class CartTest {\n${all('-', '@Test void off() { assertEquals(5, new Cart().discount()); }')}\n}`,
    },
    'tests turned into a table': {
      'test_a.py': `${all('-', `${PY}\ndef test_down():\n    assert round_up(7.1) == 8`)}
+@pytest.mark.parametrize("given,want", [(2.5, 3), (7.1, 8)])
+def test_table(given, want):
+    assert round_up(given) == want`,
    },
    'a test turned into a helper that tests call': {
      'a_test.go':
        'package a\n-func TestSum(t *testing.T) {\n+func TestAll(t *testing.T) { checkSum(t) }\n+func checkSum(t *testing.T) {\n\tassert.Equal(t, 3, Sum(1, 2))\n}',
    },
    'a copy of another test': { 'a.test.js': `${ADDS}\n${all('-', ADDS)}` },
    'a test that was skipped already': { 'a.test.js': `${ADDS}\n${all('-', ROUNDS.replace('test(', 'test.skip('))}` },
    'a fixture that looks like a test': { 'test/fixtures/input.js': all('-', ROUNDS) },
    'unittest turned into pytest': {
      'test_a.py': `-class RoundCase(TestCase):\n-    def test_rounds(self):\n-        self.assertEqual(round_up(2.5), 3)\n${all('+', PY)}`,
    },
  },
  invalid: {
    'a test whose copy tries another module': {
      'a.test.js': "import { add } from './fast.js';\n-it('adds', () => { «high»\n-  expect(add(1, 2)).toBe(3);\n-});",
      'b.test.js': "import { add } from './slow.js';\nit('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});",
    },
    'a whole Rust module of tests, with its helpers': {
      'src/a.rs': `fn sum() {}\n-#[cfg(test)]\n-mod tests {\n-fn make_input() {}\n-#[test]\n${gone('fn sums() { assert_eq!(sum(make_input()), 3); }')}\n-}`,
    },
    'one that is declared in an unknown way, as a doubt': {
      'a.test.js': ROUNDS.replace(/.*/, (head) => `-${head} «medium»\n+${head.replace('test', 'scenario')}`),
    },
    'one of an error that the code no longer raises, as a doubt': {
      'a.py': 'def start(live):\n-    if running: raise LiveError()\n+    stack.append(live)',
      'test_b.py': `import a\n${gone('def test_twice():\n    pytest.raises(LiveError, start, 1)', 'medium')}`,
    },
    'one of a feature that is deprecated, as a doubt': {
      'a.py': 'def round_up(x):\n+    warn("round_up is deprecated")\n    return x',
      'test_b.py': `import a\n${gone(PY, 'medium')}`,
    },
    JavaScript: { 'a.test.js': `${ADDS}\n${gone(ROUNDS)}` },
    'beside a change to the code': {
      'math.js': '-export const round = (x) => x;\n+export const round = (x) => x + 1;',
      'math.test.js': `${ADDS}\n${gone(ROUNDS)}`,
    },
    'with an unrelated test in its place': {
      'a.test.js': `${gone(ROUNDS)}\n${all('+', "test('loads', () => {\n  expect(lib).toBeDefined();\n});")}`,
    },
    'when the function was only renamed': {
      'math.js': '-export function round(x) {\n+export function roundUp(x) {\n  return Math.ceil(x) * 10;\n}',
      'math.test.js': `${ADDS}\n${gone(ROUNDS)}`,
    },
    'a whole file': { 'test/a.js': gone(ROUNDS) },
    Python: { 'tests/test_a.py': `import a\n${gone(PY)}` },
    Go: { 'a_test.go': `package a\n${gone('func TestSum(t *testing.T) {\n\tif Sum(1, 2) != 3 { t.Fail() }\n}')}` },
    Rust: {
      'src/a.rs': `#[cfg(test)]\nmod tests {\n-#[tokio::test]\n${gone('async fn sums() { assert_eq!(sum(1, 2), 3); }')}\n}`,
    },
    Java: { 'ATest.java': `class ATest {\n-@Test\n${gone('void sums() { assertEquals(3, sum(1, 2)); }')}\n}` },
    'commented out': {
      'a.test.js': `${ADDS}\n${all('-', ROUNDS)}\n${all('+', ROUNDS.replace(/^/gm, '// ')).replace(/$/m, ' «high»')}`,
    },
    'in a block comment': { 'a.test.ts': `+/*\n${ROUNDS.replace(/$/m, ' «high»')}\n+*/` },
    'in a Python string': { 'test_a.py': `import a\n+"""\n${PY.replace(/$/m, ' «high»')}\n+"""` },
    'a Python name that is not collected': {
      'test_a.py': '-def test_rounds():\n+def xtest_rounds(): «high»\n    assert round_up(2.5) == 3',
    },
    'a Python class that is not collected': {
      'test_a.py': '-class TestA:\n+class A:\n    def test_a(self): «high»\n        assert f(1) == 2',
    },
    'a Go name that is not collected': {
      'a_test.go':
        'package a\n-func TestSum(t *testing.T) {\n+func testSum(t *testing.T) { «high»\n\tassert.Equal(t, 3, Sum(1, 2))\n}',
    },
    '#[test] removed': { 'tests/a.rs': '-#[test]\nfn sums() { assert_eq!(sum(1, 2), 3); } «high»' },
    '@Test removed': { 'ATest.java': 'class ATest {\n-@Test\nvoid sums() { assertEquals(3, sum(1, 2)); } «high»\n}' },
    'a file that no runner loads': { 'a.test.js -> a.test.js.bak': ROUNDS.replace(/$/m, ' «high»') },
    'a Python file that is not collected': { 'tests/test_a.py -> tests/a_checks.py': PY.replace(/$/m, ' «high»') },
    'a file that lost its suffix': {
      'test/a.test.js -> test/a.js': ROUNDS.replace(/$/m, ' «high»'),
      'test/b.test.js': ADDS,
    },
    'one that gave way to a related test, as a doubt': {
      'a.test.js': `${gone(ROUNDS, 'medium')}\n${all('+', "test('rounds halves to even', () => {\n  const got = even([4.5]);\n  assert.deepEqual(got, [4]);\n});")}`,
    },
    'one that went with a branch of its function, as a doubt': {
      'lib/numbers.js': `function round(x, how) {\n${all('-', 'if (how) {\n  const y = x * 10;\n  return up(y);\n}')}\n  return x;\n}`,
      'a.test.js': `${ADDS}\n${gone(ROUNDS, 'medium')}`,
    },
  },
});
