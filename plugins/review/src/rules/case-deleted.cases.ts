import { go, rust, testRule } from '../../test/rule-table.ts';

const table = (rows) => ({
  'test_a.py': `@pytest.mark.parametrize("a,b", [\n${rows}\n])\ndef test_a(a, b):\n    assert f(a) == b`,
});

testRule('case_deleted', {
  valid: {
    'a table that gives way to its one real value': {
      'test_a.py': '-@pytest.mark.parametrize("a", ["x", b"x"])\n-def test_a(a):\n+def test_a(a="x"):\n    assert f(a)',
    },
    'rows in another order': table('-(1, 2),\n(3, 4),\n+(1, 2),'),
    'a row that gives way to another': table('(1, 2),\n-(3, 4),\n+(5, 6),'),
    'a row about a name that is gone': { ...table('(1, 2),\n-(OLD_MODE, 4),'), 'a.py': 'MODE = 1\n-OLD_MODE = 2' },
    'a list that is only an input': {
      'a.test.js': "it('a', () => {\nconst items = [\n[1],\n-[2],\n];\nexpect(f(items)).toBe(1);\n});",
    },
  },
  invalid: {
    parametrize: table('(1, 2),\n-(3, 4), «high»'),
    'test.each': {
      'a.test.js': "test.each([\n[1, 2],\n-[3, 4], «high»\n])('doubles', (a, b) => expect(f(a)).toBe(b));",
    },
    'a Go table': go('tests := []struct{ in, want int }{\n{1, 2},\n-{3, 6}, «high»\n+// {3, 6},\n}'),
    'a Rust table': rust('for (given, want) in [\n(1, 2),\n-(3, 6), «high»\n] { assert_eq!(f(given), want); }'),
    '@CsvSource': {
      'ATest.java':
        'class ATest {\n@ParameterizedTest\n@CsvSource({\n"1,2",\n-"3,6", «high»\n})\nvoid a(int x, int y) { assertEquals(y, f(x)); }\n}',
    },
  },
});
