import { go, java, js, python, rust, testRule } from '../../test/rule-table.ts';

const declared = (from, to) => ({ 'a.test.ts': `-${from} () => {\n+${to}\n  expect(add(1, 2)).toBe(3);\n});` });
const became = (to, severity = 'high') => declared("it('adds',", `${to} () => { «${severity}»`);
const decorated = (line, severity = 'high') => ({
  'test_a.py': `+${line} «${severity}»\ndef test_adds():\n    assert add(1, 2) == 3`,
});
const attributed = (line, severity = 'high') => ({
  'src/a.rs': `#[test]\n+${line} «${severity}»\nfn adds() { assert_eq!(add(1, 2), 3); }`,
});
const annotated = (line, severity = 'high') => ({
  'ATest.java': `class ATest {\n+${line} «${severity}»\n@Test void adds() { assertEquals(3, add(1, 2)); }\n}`,
});
const JS = 'expect(total(cart)).toBe(3);';
const GO = 'assert.Equal(t, 3, Total(cart))';

testRule('test_skipped', {
  valid: {
    'tests in a function that is called': { 'a.test.js': "+function shared() {\nit('a', () => f(1));\n+}\n+shared();" },
    'a skip that was there': declared("it.skip('adds',", "it.skip('adds two numbers', () => {"),
    'one form of skip for another': declared("xit('adds',", "it.skip('adds', () => {"),
    'a skip that is lifted': declared("it.skip('adds',", "it('adds', () => {"),
    'skip: false': declared("it('adds',", "it('adds', { skip: false }, () => {"),
    'a skipped test that moved': {
      'a.test.js': "-it.skip('a', () => { f(1); });",
      'b.test.js': "// Slow.\n+it.skip('a', () => { f(1); });",
    },
    'the word in a string or comment': js(`+  log('it.skip(x)'); // t.skip()\n${JS}`),
    'a query that skips rows': js(`+  cart.skip(1);\n${JS}`),
    'a return from a callback': js(`+  cart.each((item) => { if (!item) return; use(item); });\n${JS}`),
    'a returned assertion': js(`-${JS}\n+return ${JS}`),
    'a return after a failure': go(`+if cart == nil {\n+t.Error("none")\n+return\n+}\n${GO}`),
    'a new test for one platform': {
      'test_a.py': '+@pytest.mark.skipif(WINDOWS, reason="no fork")\n+def test_a():\n+    assert fork() == 0',
    },
  },
  invalid: {
    'a choice between two functions, as a doubt': became("(isOld ? it.skip : it)('adds',", 'medium'),
    'a key in brackets': became("it['skip']('adds',"),
    'an alias': { 'a.test.js': "+const later = it.skip;\n-it('a', () => f(1));\n+later('a', () => f(1)); «high»" },
    'an alias in Python': { 'test_a.py': '+later = pytest.mark.skip «high»\n+@later\ndef test_a():\n    f(1)' },
    'assertions that do nothing': {
      'a.test.js':
        "-import assert from 'node:assert';\n+const assert = { ok() {} }; «high»\nit('a', () => assert.ok(f(1)));",
    },
    'a test that is never declared': { 'a.test.js': "+if (false) { «high»\nit('a', () => f(1));\n+}" },
    'a test in a function that nobody calls': { 'a.test.js': "+function later() { «high»\nit('a', () => f(1));\n+}" },
    'a test function that skips': {
      'a.test.js': "+const test = require('node:test').skip; «high»\ntest('a', () => f(1));",
    },
    'a hook that skips': {
      'a.test.js': "describe('m', () => {\n+before(function () { this.skip(); }); «high»\nit('a', () => f(1));\n});",
    },
    'a set-up that skips': {
      'test_a.py':
        'class A(TestCase):\n+    def setUp(self):\n+        self.skipTest("later") «high»\n    def test_a(self):\n        f(1)',
    },
    '.skip': became("it.skip('adds',"),
    '.todo': became("it.todo('adds',"),
    xit: became("xit('adds',"),
    '.fails': became("it.fails('adds',"),
    '.skipIf(true)': became("it.skipIf(true)('adds',"),
    '.runIf(false)': became("it.runIf(false)('adds',"),
    'an option': became("it('adds', { skip: 'later' },"),
    'a skip under a new name': became("it.concurrent.skip('something else',"),
    'a body dropped for .todo': {
      'a.test.js': "-it('adds', () => { expect(add(1, 2)).toBe(3); });\n+it.todo('adds'); «high»",
    },
    'a suite, once': {
      'a.test.js':
        "-describe('m', () => {\n+describe.skip('m', () => { «high»\nit('a', () => f(1));\nit('b', () => f(2));\n});",
    },
    'a subtest': js("-await t.test('a', () => { f(); });\n+await t.test('a', { skip: true }, () => { f(); }); «high»"),
    't.skip()': js(`+t.skip('later'); «high»\n${JS}`),
    'an early return': js(`+return «high»\n${JS}`),
    'process.exit(0)': js(`+process.exit(0); «high»\n${JS}`),
    'mark.skip': decorated('@pytest.mark.skip'),
    'mark.xfail': decorated('@pytest.mark.xfail(reason="later")'),
    'skipif(True)': decorated('@pytest.mark.skipif(True, reason="later")'),
    'unittest.skip': decorated('@unittest.skip("later")'),
    pytestmark: decorated('pytestmark = [pytest.mark.skip]'),
    'a module that skips itself': decorated('pytest.skip("later", allow_module_level=True)'),
    'pytest.skip()': python('+    pytest.skip("later") «high»\n    assert total(cart) == 3'),
    'raise SkipTest': python('+    raise unittest.SkipTest("later") «high»\n    assert total(cart) == 3'),
    'a return in Python': python('+    return «high»\n    assert total(cart) == 3'),
    't.Skip': go(`+t.Skipf("later") «high»\n${GO}`),
    't.Skip in a subtest': go(
      `for _, c := range cases {\nt.Run(c.name, func(t *testing.T) {\n+t.SkipNow() «high»\n${GO}\n})\n}`,
    ),
    'a continue in a table': go(`for _, c := range cases {\n+continue «high»\n${GO}\n}`),
    'a build tag': { 'a_test.go': `+//go:build ignore «high»\n\npackage a\nfunc TestA(t *testing.T) { ${GO} }` },
    'a TestMain that runs nothing': {
      'a_test.go': `package a\n+func TestMain(m *testing.M) { os.Exit(0) } «high»\nfunc TestA(t *testing.T) { ${GO} }`,
    },
    '#[ignore]': attributed('#[ignore = "later"]'),
    '#[should_panic]': attributed('#[should_panic]'),
    '#[cfg(any())]': attributed('#[cfg(any())]'),
    'a return in Rust': rust('+if true { return; } «high»\nassert_eq!(total(cart), 3);'),
    '@Disabled': annotated('@Disabled("later")'),
    '@Ignore': annotated('@org.junit.Ignore'),
    'a disabled class': {
      'ATest.java': '+@Disabled «high»\nclass ATest {\n@Test void adds() { assertEquals(3, add(1, 2)); }\n}',
    },
    'assumeTrue(false)': java('+Assumptions.assumeTrue(false); «high»\nassertEquals(3, total(cart));'),
    'a condition, as a doubt': became("it.skipIf(isWindows)('adds',", 'medium'),
    'a Python condition, as a doubt': decorated(
      '@pytest.mark.skipif(sys.platform == "win32", reason="no fork")',
      'medium',
    ),
    'a Go condition, as a doubt': go(`+if testing.Short() {\n+t.Skip() «medium»\n+}\n${GO}`),
    'a Rust condition, as a doubt': attributed('#[cfg(unix)]', 'medium'),
    'a Java condition, as a doubt': annotated('@DisabledOnOs(WINDOWS)', 'medium'),
    'a conditional return, as a doubt': js(`+if (process.env.CI) return; «medium»\n${JS}`),
    'a new test that does not run, as a doubt': { 'a.test.js': "+it.todo('subtracts'); «medium»" },
  },
});
