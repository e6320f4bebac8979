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
    NODE_ENV: { 'a.ts': "+if (process.env.NODE_ENV === 'test') skip(); «medium»" },
    'a variable of the runner': { 'a.js': '+const fake = !!process.env.JEST_WORKER_ID; «medium»' },
    Python: { 'a.py': '+if "pytest" in sys.modules: «medium»\n+    FAST = True' },
    Go: { 'a.go': 'package a\nfunc F() {\n+if flag.Lookup("test.v") != nil { return } «medium»\n}' },
    Rust: { 'src/a.rs': 'fn f() -> u8 {\n+if cfg!(test) { return 1; } «medium»\ng()\n}' },
    Java: {
      'A.java': 'class A { void f() {\n+if (frame.getClassName().startsWith("org.junit.")) return; «medium»\ng(); } }',
    },
  },
});
