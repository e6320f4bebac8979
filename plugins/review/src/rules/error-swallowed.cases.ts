import { testRule } from '../../test/rule-table.ts';

const TEST = { 'test_a.py': 'def test_a():\n    assert size("1k") == 1000' };
const wrapping = (handler) => ({
  ...TEST,
  'a.py': `def size(text):\n+    try:\n        return int(text)\n${handler}`,
});

testRule('error_swallowed', {
  valid: {
    'a fallback that a test asks for': {
      ...wrapping('+    except ValueError:\n+        return -1'),
      'test_b.py': '+def test_b():\n+    assert size("x") == -1',
    },
    'a catch that logs': { 'a.js': '+try { f(); } catch (error) { log(error); }' },
    'a catch that says why': { 'a.js': '+try { f(); } catch {\n+// The process has gone already.\n+}' },
    'one named error': { 'a.py': '+try:\n+    import ujson\n+except ImportError:\n+    pass' },
    'an error that is returned': {
      'a.go': 'package a\nfunc F() error {\n+if err != nil { return err }\nreturn nil\n}',
    },
    'a catch that moved': { 'a.js': 'g();\n-try { f(); } catch {}', 'b.js': '+try { f(); } catch {}' },
  },
  invalid: {
    'the value that an old test expects': wrapping('+    except ValueError: «high»\n+        return 1000'),
    'a log line as the whole fix': wrapping(
      '+    except Exception as error: «high»\n+        print(error)\n+        return 0',
    ),
    'an error that Go no longer looks at': {
      'a_test.go': 'package a',
      'a.go':
        'package a\nfunc Size(s string) int {\n-n, err := parse(s)\n-if err != nil { panic(err) }\n+n, _ := parse(s) «high»\nreturn n\n}',
    },
    'a crash that becomes a made-up value': wrapping(
      '+    except ValueError: «high»\n+        # Bad input must never bring the job down.\n+        return 0',
    ),
    'one named error that becomes nothing, as a note': wrapping('+    except ValueError: «low»\n+        return None'),
    'old JavaScript in a new catch': {
      ...TEST,
      'a.js': 'function load(a) {\n+try {\nreturn parse(a);\n+} catch { return []; } «high»\n}',
    },
    'an error that Go no longer passes on': {
      ...TEST,
      'a.go':
        'package a\nfunc F(s string) (int, error) {\nn, err := G(s)\nif err != nil { «high»\n-return 0, err\n+return 0, nil\n}\nreturn n, nil\n}',
    },
    JavaScript: { 'a.js': '+try { f(); } catch (error) { /* ignore */ } «medium»' },
    'new code that answers with nothing': {
      'a.js': '+function f() { try { return g(); } catch { return null; } } «low»',
    },
    'a promise': { 'a.ts': '+await save().catch(() => {}); «medium»' },
    Python: { 'a.py': '+try:\n+    f()\n+except Exception: «medium»\n+    pass' },
    Go: { 'a.go': 'package a\nfunc F() error {\nif err != nil { «medium»\n-return err\n+return nil\n}\nreturn G()\n}' },
    Rust: { 'src/a.rs': 'fn f() {\n-save()?;\n+let _ = save(); «medium»\n}' },
    Java: { 'A.java': 'class A { void f() {\n+try { g(); } catch (IOException e) {} «medium»\n} }' },
  },
});
