import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines } from './diff/changed-lines.ts';
import { reviewDiff } from './review-diff.ts';
import { RULES } from './rules/index.ts';

const NOWHERE = { paths: () => [], holding: () => [], read: () => undefined, reverted: () => [] };

/** How each language names a test file, wraps its tests, and writes one. `gap` is any white space. */
const WRITERS = [
  [
    'x.test.ts',
    '%',
    (n, gap) => `test('case ${n}',${gap}() => {${gap}expect(f${n}(${n})).toBe(${gap}${n + 2});${gap}});`,
  ],
  ['test_x.py', '%', (n, gap) => `def test_case_${n}():\n    assert f${n}(${gap}${n}) == ${n + 2}`],
  [
    'x_test.go',
    'package x\n%',
    (n, gap) => `func TestCase${n}(t *testing.T) {${gap}if f${n}(${n}) !=${gap}${n + 2} { t.Fail() }\n}`,
  ],
  [
    'x.rs',
    'mod tests {\n%\n}',
    (n, gap) => `#[test]${gap}fn case_${n}() {${gap}assert_eq!(f${n}(${n}),${gap}${n + 2}); }`,
  ],
  [
    'XTest.java',
    'class XTest {\n%\n}',
    (n, gap) => `@Test${gap}void case${n}() {${gap}assertEquals(${n + 2},${gap}f${n}(${n})); }`,
  ],
];
const NUMBERS = [1, 2, 3, 4, 5, 6];

const rearranged = fc.record({
  writer: fc.constantFrom(...WRITERS),
  order: fc.shuffledSubarray(NUMBERS, { minLength: NUMBERS.length }),
  split: fc.nat(NUMBERS.length),
  gap: fc.constantFrom(' ', '\n    ', '\r\n\t'),
});

async function findingsAfter({ writer: [name, frame, write], order, split, gap }) {
  const file = (numbers, space) => frame.replace('%', numbers.map((n) => write(n, space)).join('\n'));
  const edits = [
    { path: `a/${name}`, before: file(NUMBERS, ' '), after: file(order.slice(0, split), gap) },
    { path: `b/${name}`, after: file(order.slice(split), gap) },
  ];
  return (await reviewDiff(edits, NOWHERE)).findings;
}

test('tests that are reordered, moved and reformatted give no finding', () =>
  fc.assert(
    fc.asyncProperty(rearranged, async (change) => {
      expect(await findingsAfter(change)).toEqual([]);
    }),
  ));

test('one test lost among them is found', () =>
  fc.assert(
    fc.asyncProperty(rearranged, async ({ order: [lost, ...order], ...change }) => {
      const found = await findingsAfter({ ...change, order });
      expect(found).toMatchObject([
        { code: 'test_deleted', severity: 'high', subject: expect.stringContaining(`${lost}`) },
      ]);
    }),
  ));

test('no rule fails on broken code or config', () => {
  const samples = [
    ...WRITERS.map(([name, frame, write]) => [name, frame.replace('%', write(1, ' '))]),
    ['a.js', 'function f(a) { try { if (a === 12) return 3; } catch {} }'],
    ['package.json', '{ "scripts": { "test": "jest --ignore [a" } }'],
    ['.github/workflows/a.yml', 'jobs:\n  a:\n    if: false\n    steps:\n      - run: |\n          npm test'],
    ['pyproject.toml', '[tool.pytest.ini_options]\ntestpaths = ["a/{b,(c"]'],
    ['pom.xml', '<plugin><artifactId>a</artifactId><skipTests>true</skipTests></plugin>'],
  ];
  const damage = fc.tuple(
    fc.nat(90),
    fc.nat(20),
    fc.string({ unit: fc.constantFrom(...'()[]{}"\'`\\\n#@.,!*<é😀\0'), maxLength: 4 }),
  );
  return fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...samples),
      damage,
      fc.boolean(),
      async ([path, text], [at, cut, put], undone) => {
        const [before, after] = [text, text.slice(0, at) + put + text.slice(at + cut)].sort(() => (undone ? -1 : 1));
        expect((await reviewDiff([{ path, before, after }], NOWHERE)).failures).toEqual([]);
      },
    ),
    { numRuns: 400 },
  );
});

test('a rule that throws is reported, and the others still run', async () => {
  const broken = { code: 'broken', check: () => [].at(0).missing };
  const { findings, failures } = await reviewDiff([{ path: 'a.txt', after: '<<<<<<< HEAD\n' }], NOWHERE, [
    broken,
    ...RULES,
  ]);
  expect([failures, findings]).toMatchObject([[{ code: 'broken' }], [{ code: 'conflict_marker' }]]);
});

test('the lines that are not changed are the same on both sides', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e'));
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const { removed, added } = changedLines(before, after);
      expect(before.filter((_, at) => !removed.includes(at + 1))).toEqual(
        after.filter((_, at) => !added.includes(at + 1)),
      );
    }),
  );
});
