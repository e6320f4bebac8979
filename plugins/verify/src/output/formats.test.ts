import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from './formats.ts';
import type { Result } from './result.ts';

const resultWith = (message: string, file: string, excerpt = message): Result => ({
  verdict: 'failed',
  files: ['first.js'],
  problems: [],
  findings: [
    { code: 'stub', severity: 'high', message: 'Known.', file: 'old.js', line: 9, accepted: 'A spike' },
    { code: 'test_skipped', severity: 'medium', message, file, line: 3 },
  ],
  evidence: [
    {
      ...{ command: 'npm test', passed: false, blamed: true, reason: '1 test failed', exitCode: 1, excerpt },
      ...{ durationMs: 1500, outputDigest: '', tree: '', outputFile: 'out.log' },
    },
  ],
});

test('SARIF gives each result a rule, a level and a place, and suppresses an accepted one', () => {
  const { version, runs } = JSON.parse(FORMATS.sarif(resultWith('Skipped.', 'a b/c#.js')));
  const [{ tool, results }] = runs;
  expect(version).toBe('2.1.0');
  expect(
    results.map(({ ruleIndex, level, locations: [{ physicalLocation: place }], suppressions }) => [
      tool.driver.rules[ruleIndex].id,
      level,
      `${place.artifactLocation.uri}:${place.region.startLine}`,
      suppressions?.[0].justification,
    ]),
  ).toEqual([
    ['check_failed', 'error', 'first.js:1', undefined],
    ['test_skipped', 'warning', 'a%20b/c%23.js:3', undefined],
    ['stub', 'error', 'old.js:9', 'A spike'],
  ]);
});

test('GitHub annotations escape their properties and their text', () => {
  expect(FORMATS.github(resultWith('100% sure', 'a,b:c.js', 'one\n::stop-commands::x')).split('\n')).toEqual([
    '::error title=Keelson check_failed::`npm test` did not pass: 1 test failed.%0Aone%0A::stop-commands::x',
    '::warning file=a%2Cb%3Ac.js,line=3,title=Keelson test_skipped::100%25 sure',
    '::notice file=old.js,line=9,title=Keelson stub::Known. (accepted: A spike)',
    'failed: 1 file changed, 2 findings',
  ]);
});

test('a change that is only checked has a warning on the line that no test runs', () => {
  const lines = [{ path: 'b.js', from: 7, to: 8, mark: 'never' }];
  const proof = { result: 'never_run', reason: 'no test runs half()', tests: [], lines };
  const checked = { verdict: 'checked', files: ['a.js', 'b.js'], findings: [], evidence: [], problems: [], proof };
  expect(JSON.parse(FORMATS.sarif(checked)).runs[0]).toMatchObject({
    properties: { verdict: 'checked' },
    results: [
      {
        ruleId: 'not_proven',
        level: 'warning',
        locations: [{ physicalLocation: { artifactLocation: { uri: 'b.js' }, region: { startLine: 7 } } }],
      },
    ],
  });
});

test("Markdown keeps the project's text as text", () => {
  const page = FORMATS.markdown(resultWith('`a|b` <img src=x> [x](y) @team', 'a.js', '```\n# heading'));
  expect(page).toContain('| medium | `a.js:3` | `a\\|b` &lt;img src=x> \\[x\\](y) `@team` (`test_skipped`)');
  expect(page).toContain('````text\n```\n# heading\n````');
});

test('no text from the project starts a workflow command, adds a table cell or reaches the terminal as a control', () => {
  const hostile = fc.string({
    unit: fc.constantFrom('\n', '\r', '::error::', '|', '`', '\u001b[2J', '<b>', 'a'),
    minLength: 1,
  });
  fc.assert(
    fc.property(hostile, hostile, (message, file) => {
      const result = resultWith(message, file, 'plain');
      expect(FORMATS.github(result).split(/[\r\n]/)).toHaveLength(4);
      const rows = FORMATS.markdown(result).match(/^\|.*/gm) ?? [];
      expect(rows.map((row) => row.split(/(?<!\\)\|/).length)).toEqual(Array(7).fill(5));
      expect(FORMATS.text(resultWith(message, file))).not.toContain('\u001b');
    }),
  );
});
