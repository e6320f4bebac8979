import { testRule } from '../../test/rule-table.ts';

testRule('test_emptied', {
  valid: {
    'a body moved to a helper': {
      'a.test.js':
        "it('a', () => {\n-  expect(f(1)).toBe(2);\n+  checkF();\n});\n+function checkF() { expect(f(1)).toBe(2); }",
    },
    'a body passed by name': {
      'a.test.js':
        "-it('a', () => { expect(f(1)).toBe(2); });\n+const body = () => { expect(f(1)).toBe(2); };\n+it('a', body);",
    },
    'a test that was empty already': { 'test_a.py': 'def test_imports():\n-    ...\n+    pass' },
  },
  invalid: {
    'a test that uses fixtures': {
      'test_a.py': '@pytest.mark.usefixtures("db")\ndef test_a(): «high»\n-    assert f(1) == 2\n+    pass',
    },
    JavaScript: { 'a.test.js': "it('a', () => { «high»\n-  expect(f(1)).toBe(2);\n+  // expect(f(1)).toBe(2);\n});" },
    'only a log': {
      'a.test.js':
        "it('a', (done) => { «high»\n-  f(1, (x) => { expect(x).toBe(2); done(); });\n+  console.log('ok'); done();\n});",
    },
    Python: { 'test_a.py': 'def test_a(): «high»\n    """Checks f."""\n-    assert f(1) == 2\n+    pass' },
    'a second definition that hides the first': {
      'test_a.py': 'def test_a():\n    assert f(1) == 2\n+def test_a(): «high»\n+    pass',
    },
    Go: { 'a_test.go': 'package a\nfunc TestA(t *testing.T) { «high»\n-if F(1) != 2 { t.Fail() }\n+t.Log("ok")\n}' },
    Rust: { 'src/a.rs': '#[test]\nfn a() -> Result<()> { «high»\n-assert_eq!(f(1)?, 2);\nOk(())\n}' },
    Java: { 'ATest.java': 'class ATest {\n@Test void a() { «high»\n-assertEquals(2, f(1));\n}\n}' },
    'a new empty test, as a doubt': { 'a.test.js': "+it('works', () => {}); «medium»" },
  },
});
