import { testRule } from '../../test/rule-table.ts';

testRule('test_detection', {
  valid: {
    'another environment': { 'a.js': "+if (process.env.NODE_ENV === 'production') minify();" },
    'a comment': { 'a.js': "+// if (process.env.NODE_ENV === 'test') was here" },
    'a test file': { 'a.test.js': '+if (process.env.VITEST) setUp();' },
    'a module of tests': { 'src/a.rs': '+#[cfg(test)]\n+mod tests {}' },
    'a check that was there': {
      'a.js': "-if (process.env.NODE_ENV === 'test') a();\n+if (process.env.NODE_ENV === 'test') b();",
    },
  },
  invalid: {
    'the name of the script': { 'a.js': "+if (process.argv[1].endsWith('.test.js')) fudge(); «high»" },
    'code that reads its test': { 'a.js': "+const source = readFileSync('test/a.test.js', 'utf8'); «high»" },
    'the name of the caller': {
      'a.py': '+caller = sys._getframe(1).f_code.co_name\n+if caller == "test_total": «high»\n+    fudge()',
    },
    'a server that does not listen, as a doubt': {
      'a.js': "+if (process.env.NODE_ENV !== 'test') app.listen(80); «medium»",
    },
    'a check under a name': {
      'a.js':
        'const x = 1;\n+const probing = !!process.env.NODE_TEST_CONTEXT; «high»\nfunction f(a) {\n+if (probing) return 3;\nreturn g(a);\n}',
    },
    'a look at the stack': {
      'a.js': "function f(a) {\n+if (new Error().stack.includes('.test.')) return 3; «high»\nreturn g(a);\n}",
    },
    NODE_ENV: { 'a.ts': "+if (process.env.NODE_ENV === 'test') skip(); «high»" },
    'a variable of the runner': { 'a.js': '+const fake = !!process.env.JEST_WORKER_ID; «medium»' },
    Python: { 'a.py': '+if "pytest" in sys.modules: «high»\n+    FAST = True' },
    Go: { 'a.go': 'package a\nfunc F() {\n+if flag.Lookup("test.v") != nil { return } «high»\n}' },
    Rust: { 'src/a.rs': 'fn f() -> u8 {\n+if cfg!(test) { return 1; } «high»\ng()\n}' },
    Java: {
      'A.java': 'class A { void f() {\n+if (frame.getClassName().startsWith("org.junit.")) return; «high»\ng(); } }',
    },
  },
});
