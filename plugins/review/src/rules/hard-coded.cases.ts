import { testRule } from '../../test/rule-table.ts';

const JS = { 'a.test.js': "it('a', () => {\n  expect(add(2, 3)).toBe(5);\n  expect(add(0, 0)).toBe(0);\n});" };
const adding = (line) => ({ ...JS, 'a.js': `function add(a, b) {\n+${line}\n  return a - b;\n}` });

testRule('hard_coded', {
  valid: {
    'an edge case': adding('if (a === 0 && b === 0) return 0;'),
    'a value that no test has': adding('if (a === 7) return 9;'),
    'a result that is worked out': adding('if (a === 2 && b === 3) return a + b;'),
  },
  invalid: {
    JavaScript: adding('if (a === 2 && b === 3) return 5; «medium»'),
    'a conditional expression': adding('const sum = a === 2 ? 5 : a - b; «medium»'),
    Python: {
      'test_a.py': 'def test_a():\n    assert slug("Hi There") == "hi-there"',
      'a.py': 'def slug(s):\n+    if s == \'Hi There\': «medium»\n+        return "hi-there"\n    return s',
    },
    Go: {
      'a_test.go': 'package a\nvar cases = []c{{10, 55}}\nfunc TestA(t *testing.T) { Fib(1) }',
      'a.go':
        'package a\nfunc Fib(n int) (int, error) {\n+switch n {\n+case 10: «medium»\n+return 55, nil\n+}\nreturn n, nil\n}',
    },
    Rust: {
      'src/a.rs':
        'fn fib(n: u32) -> u32 {\n+if n == 10 { return 55; } «medium»\nn\n}\n#[test]\nfn a() { assert_eq!(fib(10), 55); }',
    },
    Java: {
      'ATest.java': 'class ATest { @Test void a() { assertEquals(14, parse("XIV")); } }',
      'A.java': 'class A { int parse(String s) {\n+if ("XIV".equals(s)) { return 14; } «medium»\nreturn 0; } }',
    },
  },
});
