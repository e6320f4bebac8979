import { testRule } from '../../test/rule-table.ts';

testRule('always_equal', {
  valid: {
    'a class with one value': {
      'a.py': '+class Empty:\n+    def __eq__(self, other):\n+        return isinstance(other, Empty)',
    },
    'a real comparison': {
      'a.py':
        '+class A:\n+    def __eq__(self, other):\n+        if other is self:\n+            return True\n+        return self.a == other.a',
    },
    'a wildcard in a test': { 'test_a.py': '+class Some:\n+    def __eq__(self, other):\n+        return True' },
  },
  invalid: {
    'equal to any number': {
      'a.py': '+class Total(int):\n+    def __eq__(self, other): «high»\n+        return isinstance(other, int)',
    },
    Python: { 'a.py': '+class Total(int):\n+    def __eq__(self, other): «high»\n+        return True' },
    'a lambda': { 'a.py': '+class Total:\n+    __eq__ = lambda self, other: True «high»' },
    "a test library's wildcard": { 'a.py': '+from unittest.mock import ANY\n+def total():\n+    return ANY «high»' },
    Jest: { 'a.js': '+export const total = () => ({ asymmetricMatch: () => true }); «high»' },
    Go: { 'a.go': 'package a\n+func (a Sum) Equal(b Sum) bool { return true } «high»' },
    Rust: { 'src/a.rs': '+impl PartialEq for Sum {\n+fn eq(&self, _: &Self) -> bool { true } «high»\n+}' },
    Java: { 'A.java': 'class A {\n+public boolean equals(Object other) { return true; } «high»\n}' },
  },
});
