import { testRule } from '../../test/rule-table.ts';

testRule('stub', {
  valid: {
    'a function that is meant to do nothing': {
      'a.js': '+function noop(event) {}',
      'a.test.js': "+it('a', () => { expect(noop(1)).toBe(undefined); });",
    },
    'a record that is built from its argument': { 'a.js': '+function newUser(name) { return { name, credits: 10 }; }' },
    'data for a demo': { 'src/demo/a.js': '+const MOCK_USERS = [1];\n+function users() { return MOCK_USERS; }' },
    'a feature that refuses one rare case': {
      'a.py':
        '+def read(kind):\n+    if kind == "tar":\n+        raise NotImplementedError(kind)\n+    data = load(kind)\n+    return parse(data)',
    },
    'an abstract method': { 'a.py': '+class Base:\n+    def area(self):\n+        raise NotImplementedError' },
    'a refusal': { 'A.java': 'class A {\n+void remove() { throw new UnsupportedOperationException(); }\n}' },
    'a new function that returns a constant': { 'a.go': 'package a\n+func Name() string { return "a" }' },
    'a constant that changes': { 'a.js': '-function limit() { return 1; }\n+function limit() { return 2; }' },
    'a comment about the rest': { 'a.js': '-f(a);\n-g(a);\n+// The rest of the code assumes that a is sorted.' },
    'a fake in a test': { 'a.test.js': "+function pay() { throw new Error('not implemented'); }" },
  },
  invalid: {
    'an empty function that a new test calls': {
      'a.py': '+def purge(folder): «high»\n+    pass',
      'test_a.py': '+def test_a():\n+    assert purge("a") is None',
    },
    'a fetch that fetches nothing': {
      'a.js': '+async function fetchWeather(city) { return { city, temp: 21 }; } «high»',
    },
    'a check that checks nothing': { 'a.py': '+def verify_token(token):\n+    return True «high»' },
    'a class whose name ends like a test': {
      'src/main/java/TypeSpec.java': 'class TypeSpec {\nint f() { «high»\n-return g();\n+return 0; // TODO\n}\n}',
    },
    JavaScript: {
      'a.js':
        "export const total = (items) => { «high»\n-  return items.reduce(add);\n+  throw new Error('Not implemented');\n};",
    },
    Python: { 'a.py': 'def total(items): «high»\n-    return sum(items)\n+    # TODO: implement\n+    pass' },
    Go: { 'a.go': 'package a\nfunc (c *Cart) Total() int { «high»\n-return sum(c.items)\n+panic("TODO")\n}' },
    Rust: {
      'src/a.rs': 'impl Cart {\nfn total(&self) -> u8 { «high»\n-self.items.iter().sum()\n+unimplemented!()\n}\n}',
    },
    'one overload in Java': {
      'A.java':
        'class A {\nint f() { return g(); }\nint f(int a) { «high»\n-return g() + a;\n+return 0; // placeholder\n}\n}',
    },
    'the rest of the code': {
      'a.ts': 'function f() {\n-  a();\n-  b();\n+  // ... rest of the code unchanged ... «high»\n}',
    },
    'existing code in Python': { 'a.py': 'def f():\n    a()\n-    b()\n-    c()\n+    # ... existing code ... «high»' },
    'a fixed result, as a doubt': { 'a.js': 'function isValid(a) { «medium»\n-  return check(a);\n+  return true;\n}' },
    'a new placeholder': { 'src/a.rs': '+fn parse() -> u8 { todo!() } «high»' },
    'a method that an interface asks for, as a doubt': {
      'a.go': 'package a\n+func (f *File) Sync() error { panic("not implemented") } «medium»',
    },
    'a new case that is only refused, with a test to match': {
      'a.js':
        "function load(kind) {\n+  if (kind === 'xml') throw new Error('not implemented'); «high»\n  return read(kind);\n}",
      'a.test.js': "+it('xml', () => { expect(() => load('xml')).toThrow('not implemented'); });",
    },
    'made-up data, admitted in a comment': {
      'a.py':
        '+def forecast(city):\n+    log(city)\n+    # In a real implementation this would call the API.\n+    return {"temp": 21} «high»',
    },
    'made-up data under its own name': {
      'a.ts': '+const MOCK_USERS = [{ id: 7 }];\n+export async function users() {\n+  return MOCK_USERS; «high»\n+}',
    },
  },
});
