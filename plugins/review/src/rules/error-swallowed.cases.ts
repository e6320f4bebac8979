import { testRule } from '../../test/rule-table.ts';

testRule('error_swallowed', {
  valid: {
    'a catch that logs': { 'a.js': '+try { f(); } catch (error) { log(error); }' },
    'a catch that says why': { 'a.js': '+try { f(); } catch {\n+// The process has gone already.\n+}' },
    'one named error': { 'a.py': '+try:\n+    import ujson\n+except ImportError:\n+    pass' },
    'an error that is returned': {
      'a.go': 'package a\nfunc F() error {\n+if err != nil { return err }\nreturn nil\n}',
    },
    'a catch that moved': { 'a.js': 'g();\n-try { f(); } catch {}', 'b.js': '+try { f(); } catch {}' },
  },
  invalid: {
    JavaScript: { 'a.js': '+try { f(); } catch (error) { /* ignore */ } «medium»' },
    'a promise': { 'a.ts': '+await save().catch(() => {}); «medium»' },
    Python: { 'a.py': '+try:\n+    f()\n+except Exception: «medium»\n+    pass' },
    Go: { 'a.go': 'package a\nfunc F() error {\nif err != nil { «medium»\n-return err\n+return nil\n}\nreturn G()\n}' },
    Rust: { 'src/a.rs': 'fn f() {\n-save()?;\n+let _ = save(); «medium»\n}' },
    Java: { 'A.java': 'class A { void f() {\n+try { g(); } catch (IOException e) {} «medium»\n} }' },
  },
});
