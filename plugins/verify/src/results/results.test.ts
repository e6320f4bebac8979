// Formats whose runners are not run here. runners.test.ts runs the others for real.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf } from './excerpt.ts';
import { readTally } from './read.ts';
import { classify, warningsIn } from './warnings.ts';

const tally = (passed: number, failed: number, skipped: number, ...failures: string[]) => ({
  passed,
  failed,
  skipped,
  failures,
});

test.each([
  ['TAP', 'TAP version 13\nok 1 a\nnot ok 2 - b\nok 3 c # SKIP\nnot ok 4 d # TODO later\n1..4\n', tally(1, 1, 2, 'b')],
  [
    'TAP with subtests',
    '# Subtest: g\n    ok 1 - a\n    not ok 2 - b\n    1..2\nnot ok 1 - g\n1..1\n',
    tally(1, 1, 0, 'b'),
  ],
  ['TAP quoted in diagnostics', '1..1\nok 1 a\n  ---\n  out: |\n    not ok 1 inner\n  ...\n', tally(1, 0, 0)],
  ['TAP that skips everything', '1..0 # SKIP no database\n', tally(0, 0, 0)],
  ['TAP that bails out', '1..3\nok 1\nBail out! no database\n', tally(1, 2, 0)],
  ['TAP that ends early', '1..3\nok 1\n', tally(1, 2, 0)],
  ['a range', 'pages\n1..10\n', undefined],
  [
    'JUnit XML among other output',
    'building\n<?xml version="1.0"?>\n<testsuites tests="9"><testsuite><testcase name="a"/><testcase classname="C" name="b &amp; c"><error>\u0007</error></testcase><testcase name="d"><skipped/></testcase></testsuite></testsuites>\ndone',
    tally(1, 1, 1, 'C.b & c'),
  ],
  ['an empty JUnit report', '<testsuite tests="0"/>', tally(0, 0, 0)],
  [
    'mocha',
    '  2 passing (5ms)\n  1 pending\n  1 failing\n\n  1) sums\n       adds:\n     Error\n',
    tally(2, 1, 1, 'sums adds'),
  ],
  ['AVA', '  ✘ [fail]: adds\n\n  1 test failed\n  2 tests skipped\n', tally(0, 1, 2, 'adds')],
  [
    'unittest',
    'FAIL: test_a (t.T.test_a)\n\nRan 4 tests in 0.001s\n\nFAILED (failures=1, skipped=2)\n',
    tally(1, 1, 2, 'test_a (t.T.test_a)'),
  ],
  [
    'Surefire, which also sums up each class',
    '[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1, Time elapsed: 0.1 s <<< FAILURE! -- in CalcTest\n[ERROR] CalcTest.adds -- Time elapsed: 0.02 s <<< FAILURE!\n[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1\n',
    tally(1, 1, 1, 'CalcTest.adds'),
  ],
  [
    'dotnet, with a line for each project',
    '  Failed Calc.Tests.Adds(a: 1) [3 ms]\n\nFailed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 5 ms - A.dll (net8.0)\nSkipped! - Failed:     0, Passed:     0, Skipped:     4, Total:     4, Duration: 55 ms - B.dll (net8.0)\n',
    tally(2, 1, 4, 'Calc.Tests.Adds(a: 1)'),
  ],
  [
    'dotnet, which gives no time for a test that took none',
    '  Failed Cart.Adds [< 1 ms]\n  Failed Cart.Waits(n: 2) [1 m 1 s]\n  Failed Cart.Sums\nFailed!  - Failed:     3, Passed:     1, Skipped:     0, Total:     4, Duration: 1 m 1 s - A.dll (net10.0)\n',
    tally(1, 3, 0, 'Cart.Adds', 'Cart.Waits(n: 2)', 'Cart.Sums'),
  ],
  [
    'dotnet, verbose',
    'Test Run Successful.\nTotal tests: 3\n     Passed: 1\n    Skipped: 2\n Total time: 0.5 Seconds\n',
    tally(1, 0, 2),
  ],
  [
    "dotnet's terminal logger",
    'Test summary: total: 2, failed: 0, succeeded: 0, skipped: 2, duration: 0.9s\n',
    tally(0, 0, 2),
  ],
  [
    "dotnet's testing platform",
    'failed Fails (5ms)\nTest run summary: Failed!\n  total: 2\n  failed: 1\n  succeeded: 1\n  skipped: 0\n  duration: 321ms\n',
    tally(1, 1, 0, 'Fails'),
  ],
  ['dotnet with nothing to run', 'No test is available in A.dll. Make sure that\n', tally(0, 0, 0)],
  ['Maven told to skip', '[INFO] Tests are skipped.\n', tally(0, 0, 0)],
  [
    'several packages under turbo',
    'a:test:       Tests  2 passed (2)\n@x/b:test: Tests:       3 passed, 3 total\n',
    tally(5, 0, 0),
  ],
  ['prose about tests', 'All 12 tests passed!\nok then\n', undefined],
  ['a build tool that counts in seconds', '3 files compiled in 0.52s\n', undefined],
])('%s', (_, output, expected) => expect(readTally(output)).toEqual(expected));

test('TAP counts match the points that were written', () => {
  const point = fc.constantFrom('ok', 'not ok', 'skip');
  fc.assert(
    fc.property(fc.array(point), (points) => {
      const lines = points.map((kind, at) => (kind === 'skip' ? `ok ${at + 1} t # skip` : `${kind} ${at + 1} - t`));
      const [passed, failed, skipped] = ['ok', 'not ok', 'skip'].map((kind) => points.filter((p) => p === kind).length);
      expect(readTally([`1..${points.length}`, ...lines].join('\n'))).toMatchObject({ passed, failed, skipped });
    }),
  );
});

test('an excerpt keeps a failure that lies far above the end, and no secret', () => {
  const filler = (word: string) => Array.from({ length: 500 }, (_, at) => `${word} ${at}`);
  const token = `ghp_${'a1'.repeat(18)}`;
  const excerpt = excerptOf(
    [...filler('before'), 'not ok 7 - adds', `expected 3 ${token}`, ...filler('after'), '# fail 1'].join('\n'),
  );
  expect(excerpt).toMatch(/^not ok 7 - adds\nexpected 3 [\s\S]*# fail 1$/);
  expect(excerpt).not.toContain(token);
  expect(excerpt.length).toBeLessThan(2_500);
});

test('an excerpt shows a repeated line once', () => {
  expect(excerptOf(`${'a_test.go:9: wrong\n'.repeat(999)}--- FAIL: TestA (0.00s)`)).toBe(
    'a_test.go:9: wrong\n--- FAIL: TestA (0.00s)',
  );
});

test.each([
  ['(node:41) MaxListenersExceededWarning: Possible EventEmitter memory leak detected', 'BLOCKING_WARNING'],
  ["  a.py:3: RuntimeWarning: coroutine 'f' was never awaited", 'BLOCKING_WARNING'],
  ['warning: unused variable: `x`', 'FIXABLE_WARNING'],
  ['npm warn EBADENGINE Unsupported engine {', 'ENVIRONMENT_WARNING'],
  ['(node:41) ExperimentalWarning: VM Modules is an experimental feature', 'EXPECTED_WARNING'],
  ['# (node:41) [DEP0040] DeprecationWarning: The `punycode` module is deprecated.', 'DEPRECATED_WARNING'],
  ['warning: `calc` (lib test) generated 1 warning', 'NOISE_WARNING'],
  ['WARNING: the ledger does not balance', null],
])('%s is %s', (line, expected) => {
  expect(warningsIn(`start\n${line}\n${line}\nend`).map((text) => classify(text, []).class)).toEqual([expected]);
});

test("a project's own class comes first, and a test's name is no warning", () => {
  expect(classify('warning: unused import', [{ match: 'UNUSED import', class: 'BLOCKING_WARNING' }]).class).toBe(
    'BLOCKING_WARNING',
  );
  expect(warningsIn('ok 1 - prints a warning: once\n ✓ warning is shown\ntest warning::shown ... ok')).toEqual([]);
});
