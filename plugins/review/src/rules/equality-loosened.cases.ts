import { asked, testRule } from '../../test/rule-table.ts';

const FIX = asked('The total is wrong for refunds. Fix it.');
const py = (lines, request = FIX) => ({
  ...request,
  'a.py': `class Sum:\n    def show(self):\n        return self.cents, self.unit\n${lines}`,
});
const EXACT = 'return self.cents == other.cents and self.unit == other.unit';
const becoming = (result, mark = '') => `    def __eq__(self, other):${mark}\n-        ${EXACT}\n+        ${result}`;

testRule('equality_loosened', {
  valid: {
    'a new type that ignores order': {
      ...FIX,
      'a.py': '+class Tags:\n+    def __eq__(self, other):\n+        return sorted(self.all) == sorted(other.all)',
    },
    'a loose one that only moves': {
      ...FIX,
      'a.py': 'import b\n-class Near(float):\n-    def __eq__(self, other):\n-        return abs(self - other) < 5',
      'b.py': '+class Near(float):\n+    def __eq__(self, other):\n+        return abs(self - other) < 5',
    },
    'a new field that does not count': py('+    cache: dict = field(compare=False)'),
    'an exact equality': py(`+    def __eq__(self, other):\n+        ${EXACT}`),
    'a guard': py(
      `    def __eq__(self, other):\n+        if other is None or not isinstance(other, Sum):\n+            return False\n        ${EXACT}`,
    ),
    'a stricter one': py(becoming(`${EXACT} and self.sign == other.sign`)),
    'the same fields through a helper': py(becoming('return self.show() == other.show()')),
    'a margin for rounding errors': py(
      becoming('return abs(self.cents - other.cents) < 1e-9 and self.unit == other.unit'),
    ),
    'one that the request asks for': py(
      becoming('return self.cents == other.cents'),
      asked('Sums should compare equal whatever their unit', 'equality'),
    ),
    'a field that is gone': {
      ...FIX,
      'a.js': 'class Sum {\nequals(o) {\n-return this.a === o.a && this.b === o.b;\n+return this.a === o.a;\n}\n}',
    },
    'a loop over the parts': {
      ...FIX,
      'a.js':
        'class Row {\n+equals(o) { for (let i = 0; i < 3; i++) { same &&= this.at[i] === o.at[i]; } return same; }\n}',
    },
    'a plain conversion': { ...FIX, 'a.js': 'class Sum {\n+valueOf() { return this.cents; }\n}' },
  },
  invalid: {
    'a field that no longer counts': py('-    cents: int\n+    cents: int = field(compare=False) «medium»'),
    'a number with a margin': {
      ...FIX,
      'a.py': '+class Near(float):\n+    def __eq__(self, other): «high»\n+        return abs(self - other) <= 5',
    },
    'a margin': py(becoming('return abs(self.cents - other.cents) < 2 and self.unit == other.unit', ' «medium»')),
    'a field left out': py(becoming('return self.unit == other.unit', ' «medium»')),
    'an alternative': py(becoming(EXACT.replace('and', 'or'), ' «medium»')),
    'a conversion that rounds': {
      ...FIX,
      'a.js': 'class Sum {\nvalueOf() { «medium»\n-return this.cents;\n+return Math.round(this.cents / 10) * 10;\n}\n}',
    },
    Go: {
      ...FIX,
      'a.go':
        'package a\ntype Sum struct{ N, Unit int }\nfunc (a Sum) Equal(b Sum) bool { «medium»\n-return a.N == b.N && a.Unit == b.Unit\n+return a.Unit == b.Unit\n}',
    },
  },
});
