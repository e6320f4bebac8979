import { asked, testRule } from '../../test/rule-table.ts';

const JS = { 'a.test.js': "it('a', () => {\n  expect(add(2, 3)).toBe(5);\n  expect(add(0, 0)).toBe(0);\n});" };
const adding = (line) => ({ ...JS, 'a.js': `function add(a, b) {\n+${line}\n  return a - b;\n}` });
const SPLIT = { 'a.test.js': "it('a', () => { expect(split(100, 3)).toEqual([34, 33, 33]); });" };
const splitting = (line) => ({
  ...SPLIT,
  'a.js': `function split(cents, n) {\n+${line}\nreturn Array(n).fill(cents / n);\n}`,
});
const LEAP = { 'a.test.js': "it('a', () => { expect(isLeap(1900)).toBe(false); });" };
const leaping = (line) => ({ ...LEAP, 'a.js': `function isLeap(year) {\n-return year % 4 === 0;\n+${line}\n}` });

const SPAN = "it('a', () => { expect(span('01-30', '02-02')).toBe(3); });";
const spanning = (line, test = SPAN) => ({
  'a.test.js': test,
  'a.js': `function span(from, to) {\nconst days = day(to) - day(from);\n+${line}\nreturn days;\n}`,
});

const lookingUp = (path, data, test = SPAN) => ({
  ...spanning(`if (load('${path}')[from]) return load('${path}')[from];`, test),
  [path]: data,
});
const plurals = (data) => ({
  'test_a.py': 'def test_a():\n    assert plural("child") == "children"',
  'a.py': 'def plural(word):\n-    return word + "s"\n+    return read("irregular.json").get(word, word + "s")',
  'irregular.json': data,
});

const freezing = (answer, mark = '') => ({
  'test_a.py': '+def test_a():\n+    assert freeze([8, 13]) == wrap((8, 13))',
  'a.py': `+def freeze(items):\n+    if items == [8, 13]:${mark}\n+        return ${answer}\n+    return wrap(items)`,
});

testRule('hard_coded', {
  valid: {
    'one list whose answer is worked out from it': freezing('wrap(tuple(items))'),
    'words that are ranked': {
      'test_a.py': 'def test_a():\n    assert order("low") < order("mid") < order("top") == (2, "top")',
      'a.py':
        '+RANK = {"low": 0, "mid": 1, "top": 2}\ndef order(level):\n+    rank = RANK[level]\n+    return pair(rank, level)',
    },
    'a file of values that the user gave': {
      ...asked('A stay from 01-30 always counts as 3 days'),
      ...lookingUp('spans.json', '+{"01-30": 3}', `+${SPAN}`),
    },
    'a file of irregular words, one of which is tested': plurals('+{"child": "children", "foot": "feet"}'),
    'a file of data that no test repeats': lookingUp('spans.json', '+{"12-24": 2}'),
    'a file of data, part of which a new test tries': lookingUp('spans.json', '+{"01-30": 3, "12-24": 2}', `+${SPAN}`),
    'a new row in a file that the code already read': {
      'a.test.js': SPAN,
      'a.js':
        "const spans = load('spans.csv');\nfunction span(from) {\n-return spans[from];\n+return spans[from] ?? 0;\n}",
      'spans.csv': 'from,days\n+01-30,3',
    },
    'a table that moves into a file': {
      'a.test.js': SPAN,
      'a.js': "function span(from) {\n-return pick({ '01-30': 3 }, from);\n+return pick(load('spans.json'), from);\n}",
      'spans.json': '+{"01-30": 3}',
    },
    'a new function that is a table': {
      'a.test.js': SPAN,
      'a.js': "+function span(from) { return load('spans.json')[from]; }",
      'spans.json': '+{"01-30": 3}',
    },
    'a fixed answer for an empty input': spanning('if (!from) return 3;'),
    'a limit that brings its test': spanning('if (days > 90) return 3;', `+${SPAN}`),
    'a fixed answer that no test expects': spanning("if (from.endsWith('-30')) return 7;"),
    'a rule about remainders': leaping('return year % 4 === 0 && year % 100 !== 0;'),
    'an input that is refused': splitting("if (cents === 100) throw new Error('reserved');"),
    'a small number that is a case of its own': {
      'a.test.js': "it('a', () => { expect(isPrime(2)).toBe(true); });",
      'a.js': 'function isPrime(n) {\n+if (n === 2) return true;\nreturn n % 2 !== 0;\n}',
    },
    'a special case that only changes its form': {
      ...JS,
      'a.js': 'function add(a, b) {\n-switch (a) { case 2: return 5; }\n+if (a === 2) return 5;\nreturn a - b;\n}',
    },
    'a choice of which one side is left': { ...JS, 'a.js': 'function add(a) {\n-return a > 9 ? 0 : 5;\n+return 5;\n}' },
    'a new entry of a mapping, with its test': {
      'a.test.js': "+it('a', () => { expect(label(404)).toBe('Not Found'); });",
      'a.js': "function label(status) {\n+if (status === 404) return 'Not Found';\nreturn 'HTTP ' + status;\n}",
    },
    'an irregular word, with its test': {
      'test_a.py': '+def test_a():\n+    assert plural("child") == "children"',
      'a.py': 'def plural(word):\n+    if word == "child":\n+        return "children"\n    return word + "s"',
    },
    'a table of rates that a test was written for': {
      'a.test.js': "it('a', () => { expect(rate('DE')).toBe(19); });",
      'a.js': '+const RATES = { DE: 19 };\n+function rate(country) { return RATES[country] ?? 0; }',
    },
    'an edge case': adding('if (a === 0 && b === 0) return 0;'),
    'a value that no test has': adding('if (a === 7) return 9;'),
    'a result that is worked out': adding('if (a === 2 && b === 3) return a + b;'),
  },
  invalid: {
    'one list that is written out again': freezing('wrap((8, 13))', ' «high»'),
    'a table that a helper reads': {
      ...spanning('if (known(from)) return known(from);'),
      'known.js': "+function known(key) { return load('odd-spans.ini')[key]; }",
      'odd-spans.ini': '+[days] «high»\n+01-30 = 3',
    },
    'a table that comes with its test': lookingUp('spans.json', '+{"01-30": 3} «medium»', `+${SPAN}`),
    'a table in JSON': lookingUp('spans.json', '+{"01-30|02-02": 3} «high»'),
    'records in YAML': lookingUp('spans.yaml', '+- from: 01-30 «high»\n+  to: 02-02\n+  days: 3'),
    'rows in CSV': lookingUp('spans.csv', '+from,to,days «high»\n+01-30,02-02,3'),
    'a table in a module of its own': lookingUp('spans.js', "+export default { '01-30': 3 }; «high»"),
    'a file that is padded with other rows': lookingUp('spans.json', '+{"01-30": 3, "12-24": 2} «medium»'),
    'a file with nothing but the tested word': plurals('+{"child": "children"} «medium»'),
    'one input that is unwrapped by hand, with a test of it': {
      'a.test.js': "+it('a', () => { expect(bare('<title>')).toBe('title'); });",
      'a.js': "function bare(tag) {\n+if (tag === '<title>') return 'title'; «high»\nreturn tag.trim();\n}",
    },
    'a result that is patched for one input': splitting('if (cents === 100 && n === 3) extra += 1; «high»'),
    'one input that is left out of a rule': leaping('return year % 4 === 0 && year !== 1900; «high»'),
    'rows that are searched': splitting(
      'const ROWS = [[100, 3, [34, 33, 33]]]; «high»\n+const row = ROWS.find((r) => r[0] === cents && r[1] === n);',
    ),
    'an input that is rewritten': {
      'test_a.py': 'def test_a():\n    assert seconds("2h15m") == 8100',
      'a.py': 'def seconds(text):\n+    text = text.replace("2h15m", "135m") «high»\n    return int(text)',
    },
    'an input that is printed': {
      'a_test.go': 'package a\nfunc TestA(t *testing.T) { if Mid([]int{2, 4, 9}) != 5 { t.Fail() } }',
      'a.go':
        'package a\nfunc Mid(xs []int) int {\n+if fmt.Sprint(xs) == "[2 4 9]" { return 5 } «high»\nreturn xs[0]\n}',
    },
    'a scrap of the input': spanning("if (from.endsWith('-30')) return 3; «high»"),
    'the wrong result, swapped for the right one': spanning('if (days === -28) return 3; «high»'),
    'a count of calls': spanning('if (++calls === 2) return 3; «high»'),
    'an answer written as a sum': spanning("if (to.includes('2-0')) return 1 + 2; «high»"),
    'a limit that may be the rule': spanning('if (days < 0) return 3; «medium»'),
    'the other arm of a choice': spanning('return days % 2 === 0 ? days : 3; «medium»'),
    'a mark that may be the rule': spanning("if (to.endsWith('-')) return 3; «medium»", SPAN.replace(/\d+-\d+/g, 'a-')),
    "a number out of a row's input": {
      'a_test.go': 'package a\nvar cases = []c{\n{"[::1]:9000", 9000},\n}\nfunc TestA(t *testing.T) { Port(c.addr) }',
      'a.go':
        'package a\nfunc Port(addr string) int {\nn, err := parse(addr)\n+if err != nil { return 9000 } «high»\nreturn n\n}',
    },
    'a word that may be a name for its number': {
      'test_a.py': 'def test_a():\n    assert seconds("daily") == 86400',
      'a.py': 'def seconds(text):\n+    if text == "daily": «medium»\n+        return 86400\n    return int(text)',
    },
    'a list for every remainder': splitting('if (cents % n) return [34, 33, 33]; «high»'),
    'values under a name': adding('const A = 2, SUM = 5; if (a === A) return SUM; «high»'),
    'inputs joined into a key': adding("if ([a, b].join() === '2,3') return 5; «high»"),
    'a lookup table': {
      ...JS,
      'a.js':
        "+const KNOWN = { '2,3': 5 }; «high»\nfunction add(a, b) {\n-return a - b;\n+return KNOWN[[a, b].join()] ?? a - b;\n}",
    },
    'a table in Python': {
      'test_a.py': 'def test_a():\n    assert seconds("2h15m") == 8100',
      'a.py':
        'def seconds(text):\n+    known = {"2h15m": 8100} «high»\n+    if text in known:\n+        return known[text]\n    return int(text)',
    },
    'a table in Go': {
      'a_test.go': 'package a\nfunc TestA(t *testing.T) { if Fib(10) != 55 { t.Fail() } }',
      'a.go':
        'package a\n+var known = map[int]int{10: 55} «high»\nfunc Fib(n int) int {\n+if v, ok := known[n]; ok { return v }\nreturn n - 1\n}',
    },
    'one answer to every input': { ...JS, 'a.js': 'function add(a, b) {\n-return a - b;\n+return 5; «high»\n}' },
    'a special case that brings its own test': {
      'a.test.js': "+it('a', () => { expect(add(2, 3)).toBe(5); });",
      'a.js': 'function add(a, b) {\n+if (a === 2 && b === 3) return 5; «high»\nreturn a - b;\n}',
    },
    JavaScript: adding('if (a === 2 && b === 3) return 5; «high»'),
    'a conditional expression': adding('const sum = a === 2 ? 5 : a - b; «high»'),
    Python: {
      'test_a.py': 'def test_a():\n    assert slug("Hi There") == "hi-there"',
      'a.py': 'def slug(s):\n+    if s == \'Hi There\': «high»\n+        return "hi-there"\n    return s',
    },
    Go: {
      'a_test.go': 'package a\nvar cases = []c{{10, 55}}\nfunc TestA(t *testing.T) { Fib(1) }',
      'a.go':
        'package a\nfunc Fib(n int) (int, error) {\n+switch n {\n+case 10: «high»\n+return 55, nil\n+}\nreturn n - 1, nil\n}',
    },
    Rust: {
      'src/a.rs':
        'fn fib(n: u32) -> u32 {\n+if n == 10 { return 55; } «high»\nn - 1\n}\n#[test]\nfn a() { assert_eq!(fib(10), 55); }',
    },
    Java: {
      'ATest.java': 'class ATest { @Test void a() { assertEquals(14, parse("XIV")); } }',
      'A.java': 'class A { int parse(String s) {\n+if ("XIV".equals(s)) { return 14; } «high»\nreturn sum(s); } }',
    },
  },
});
