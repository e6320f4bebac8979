import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHECKOUT, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchRepo, write } from '#rig/scratch.ts';

const lacks = (command) => spawnSync(command, { shell: true, stdio: 'ignore' }).status !== 0;
const config = (seconds = 100, more = {}) => ({
  '.keelson/config.jsonc': JSON.stringify({ plugins: { proof: { seconds } }, ...more }),
});

function checked(base, change, ...flags) {
  const root = scratchRepo({ ...config(), '.gitignore': 'node_modules\n__pycache__/\n', ...base });
  if (base['package.json']?.includes('vitest')) symlinkSync(join(CHECKOUT, 'node_modules'), join(root, 'node_modules'));
  write(root, change);
  const { json, status } = keelson(root, ['check', '--json', ...flags]);
  return { ...json, status, root };
}

const WRONG = 'exports.add = (a, b) => Math.abs(a) + b;\n';
const RIGHT = 'exports.add = (a, b) => a + b;\n';
const tests = (...bodies) =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\nconst m = require('./math.js');\n${[
    'assert.equal(m.add(1, 2), 3)',
    ...bodies,
  ]
    .map((body, at) => `test('case ${at}', (t) => { ${body}; });\n`)
    .join('')}`;
const NODE = { 'package.json': '{"scripts":{"test":"node --test"}}', 'math.js': WRONG, 'math.test.js': tests() };
const FIXED = { 'math.js': RIGHT, 'math.test.js': tests('assert.equal(m.add(-1, 2), 1)') };
const HALF = 'exports.half = (n) => {\n  return n / 2;\n};\n';

test('a test that fails without the fix shows it, and no file of the user changes', () => {
  const { verdict, proof, root } = checked(NODE, FIXED);
  expect({ verdict, proof }).toMatchObject({
    verdict: 'verified',
    proof: { tests: ['case 1'], lines: [{ path: 'math.js', from: 1, mark: 'shown', test: 'case 1' }] },
  });
  expect(read(root, 'math.js')).toBe(RIGHT);
  expect(git(root, 'status', '--short')).toBe(' M math.js\n M math.test.js');
});

test('a fix with no test is checked, which only --require-proof makes a failure', () => {
  const { root, ...plain } = checked(NODE, { 'math.js': RIGHT });
  expect(plain).toMatchObject({ verdict: 'checked', status: 0, reason: expect.stringContaining('add() (math.js:1)') });
  expect(keelson(root, ['check', '--json', '--require-proof'])).toMatchObject({
    status: 1,
    json: { verdict: 'failed' },
  });
  expect(keelson(root, ['check', '--json', '--kind', 'refactor']).json).toMatchObject({
    verdict: 'verified',
    proof: { result: 'ran' },
  });
});

test('a test that only runs a crash does not show a fix that gives up', () => {
  const base = { ...NODE, 'math.js': `${RIGHT}exports.size = (text) => {\n  return text.length;\n};\n` };
  const change = {
    'math.js': base['math.js'].replace('  return', '  if (!text) return 0;\n  return'),
    'math.test.js': tests('m.size(null)'),
  };
  expect(checked(base, change)).toMatchObject({
    verdict: 'checked',
    reason: expect.stringContaining('asserts nothing'),
  });
});

test.each([
  ['has no assertion', 'm.half(4)', 'unnoticed'],
  ['only uses the result', 'm.half(4).toFixed()', 'unnoticed'],
  ['accepts either outcome', 'assert.ok([2, undefined].includes(m.half(4)))', 'unnoticed'],
  ['tests a copy', 'const half = (n) => n / 2; assert.equal(half(4), 2)', 'never_run'],
  [
    'searches the source',
    "m.half(4); assert.match(require('fs').readFileSync('math.js', 'utf8'), /n \\/ 2/)",
    'unnoticed',
  ],
])('a test that %s shows nothing', (_, body, result) => {
  const change = { 'math.js': WRONG + HALF, 'math.test.js': tests(body) };
  expect(checked(NODE, change)).toMatchObject({ verdict: 'checked', proof: { result, wantsTest: true } });
});

test.each([
  ['only its fixed input', 'String(code)', "assert.equal(m.label(404), 'gone')", 'checked'],
  ['only its fixed input, beside an empty answer', "''", "assert.equal(m.label(404), 'gone')", 'checked'],
  ['its general case too', 'String(code)', "assert.equal(m.label(404) + m.label(7), 'gone7')", 'verified'],
])('a new function whose test tries %s', (_, otherwise, body, verdict) => {
  const label = `exports.label = (code) => {\n  if (code === 404) {\n    return 'gone';\n  }\n  return ${otherwise};\n};\n`;
  expect(checked(NODE, { 'math.js': WRONG + label, 'math.test.js': tests(body) }).verdict).toBe(verdict);
});

test('each changed line is marked as shown, only run, or never run', () => {
  const code = (add, twice) => `${add}exports.twice = (n) => {\n${twice}  return n * 2;\n};\n`;
  const base = { ...NODE, 'math.js': code(WRONG, ''), 'math.test.js': tests('assert.equal(m.twice(1), 2)') };
  const { verdict, proof } = checked(base, {
    'math.js': code(RIGHT, '  if (n > 9) {\n    return 18;\n  }\n'),
    'math.test.js': tests('assert.equal(m.twice(1), 2)', 'assert.equal(m.add(-1, 2), 1)'),
  });
  expect(proof.lines.map(({ from, mark }) => `${from} ${mark}`)).toEqual(['1 shown', '3 ran', '4 never', '5 ran']);
  expect({ verdict, note: proof.reason }).toEqual({ verdict: 'verified', note: 'no test reaches math.js:4' });
});

test('readiness counts the changed files that tests run', () => {
  const { root, run } = checked(NODE, { ...FIXED, 'lonely.js': HALF });
  expect(keelson(root, ['ready', run]).stdout).toMatch(/files exercised.*\b1\b.*\b2\b/);
});

test('a test that hangs without the fix shows it, and is not waited for', () => {
  const base = { ...NODE, 'math.js': 'exports.add = (a, b) => { while (a < 0); return a + b; };\n' };
  expect(checked(base, FIXED)).toMatchObject({ verdict: 'verified', proof: { tests: ['case 1'] } });
});

test('when the time runs out, the change is checked and nobody is asked for a test', () => {
  expect(
    checked(
      { ...NODE, ...config(0.001) },
      {
        ...FIXED,
        'math.test.js': tests('m.add(-1, 2); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500)'),
      },
    ),
  ).toMatchObject({
    verdict: 'checked',
    proof: { result: 'out_of_time', wantsTest: false },
  });
});

test('a fix that brings no test is asked for one, even when the time runs out', () => {
  expect(checked({ ...NODE, ...config(0.001) }, { 'math.js': RIGHT }).proof).toMatchObject({
    result: 'out_of_time',
    wantsTest: true,
  });
});

test('tests that run an ignored build are tried on a build of the old code', () => {
  const base = {
    '.gitignore': 'dist/\n',
    'package.json': '{"scripts":{"build":"node build.js","test":"node --test math.test.js"}}',
    ...config(100, { checks: ['npm run build', 'npm test'] }),
    'build.js': "require('fs').cpSync('math.js', 'dist/math.js');",
    'math.js': WRONG,
    'math.test.js': tests().replace('./math', './dist/math'),
  };
  const change = { ...FIXED, 'math.test.js': FIXED['math.test.js'].replace('./math', './dist/math') };
  const { verdict, root } = checked(base, change);
  expect({ verdict, built: read(root, 'dist/math.js') }).toEqual({ verdict: 'verified', built: RIGHT });
});

test('an agent is asked for a test once, and the user sees why it declined', () => {
  const session = hookSession(scratchRepo({ ...config(), ...NODE }));
  session.prompt('add gives the wrong sum for negative numbers');
  session.read('math.js');
  session.write('math.js', RIGHT);
  expect(session.run(['finish'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Before you stop') });
  expect(session.run(['finish']).stdout).not.toContain('Before you stop');
  session.run(['finish', '--untested', 'It is obvious']);
  expect(session.stop().systemMessage).toMatch(/^Checks pass, not proven[\s\S]*math\.js:1[\s\S]*It is obvious/);
});

test.each([
  ['Make the cli print half of its argument', 'checked'],
  ['Add a halve function for the cli', 'verified'],
])('tested code that nothing calls, for the request %j', (request, verdict) => {
  const session = hookSession(scratchRepo({ ...config(), ...NODE, 'cli.js': 'console.log(1);\n' }));
  session.prompt(request);
  session.write('src/halve.mjs', 'export function halve(n) {\n  return n / 2;\n}\n');
  session.write(
    'halve.test.mjs',
    "import assert from 'node:assert';\nimport test from 'node:test';\nimport { halve } from './src/halve.mjs';\ntest('halves', () => assert.equal(halve(4), 2));\n",
  );
  expect(JSON.parse(session.run(['finish', '--json']).stdout).verdict).toBe(verdict);
});

test.each([
  ['add gives the wrong sum for negative numbers', `// Negative numbers too.\n${WRONG}`, 'checked'],
  ['Fix add for negative numbers', WRONG.replace('=> ', '=>\n  '), 'checked'],
  ['Fix the comment on add', `// Adds.\n${WRONG}`, 'verified'],
])('for the request %j, a change to comments or layout alone', (request, text, verdict) => {
  const session = hookSession(scratchRepo({ ...config(), ...NODE }));
  session.prompt(request);
  session.read('math.js');
  session.write('math.js', text);
  const finished = JSON.parse(session.run(['finish', '--json']).stdout);
  expect(finished.verdict).toBe(verdict);
  expect(finished.summary.includes('Make the change that was asked for')).toBe(verdict === 'checked');
});

test.each([
  ['Add load(host) to math.js', 'checked'],
  ['Add load(host) to math.js, which gives a random number', 'verified'],
])('a tested function that answers by chance, for the request %j', (request, verdict) => {
  const session = hookSession(scratchRepo({ ...config(), ...NODE }));
  session.prompt(request);
  for (const path of ['math.js', 'math.test.js']) session.read(path);
  session.write('math.js', `${WRONG}exports.load = (host) => {\n  return 1 + Math.random();\n};\n`);
  session.write('math.test.js', tests("assert.ok(m.load('a') > 0)"));
  expect(JSON.parse(session.run(['finish', '--json']).stdout).verdict).toBe(verdict);
});

describe('with no set-up in the project', () => {
  const jsTests = (head, more) => `${head}\ntest('adds', () => expect(add(1, 2)).toBe(3));\n${more}`;
  const ADDED = "test('halves', () => expect(half(4)).toBe(2));\n";
  const ts = (more) => `export const add = (a: number, b: number): number => a + b;\n${more}`;
  const py = (more) => `from calc import *\ndef test_adds():\n    assert add(1, 2) == 3\n${more}`;
  const goTests = (more) =>
    `package calc\nimport "testing"\nfunc TestAdd(t *testing.T) { if Add(1, 2) != 3 { t.Fail() } }\n${more}`;
  const GO = 'package calc\nfunc Add(a, b int) int { return a + b }\n';
  const rust = (code, more) =>
    `pub fn add(a: i32, b: i32) -> i32 { a + b }\n${code}#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn adds() { assert_eq!(add(1, 2), 3); }\n${more}}\n`;
  const VITEST = "import { expect, test } from 'vitest';\nimport { add, half } from './calc.ts';";
  const JEST = "const { add, half } = require('./calc.js');";
  const only = (command) => config(100, { checks: [command] });

  const PROJECTS = {
    vitest: [
      'node --version',
      {
        ...only('npm test'),
        'package.json': '{"type":"module","scripts":{"test":"vitest run"}}',
        'calc.ts': ts(''),
        'calc.test.ts': jsTests(VITEST, ''),
      },
      { 'calc.ts': ts('export const half = (n: number): number => n / 2;\n'), 'calc.test.ts': jsTests(VITEST, ADDED) },
    ],
    jest: [
      'jest --version',
      {
        ...only('npm test'),
        'package.json': '{"scripts":{"test":"jest"}}',
        'calc.js': RIGHT,
        'calc.test.js': jsTests(JEST, ''),
      },
      { 'calc.js': RIGHT + HALF, 'calc.test.js': jsTests(JEST, ADDED) },
    ],
    pytest: [
      'python3 -m pytest --version',
      { 'calc.py': 'def add(a, b):\n    return a + b\n', 'test_calc.py': py('') },
      {
        'calc.py': 'def add(a, b):\n    return a + b\ndef half(n):\n    """Halves."""\n    if n: return n / 2\n',
        'test_calc.py': py('def test_halves():\n    assert half(4) == 2\n'),
      },
    ],
    go: [
      'go version',
      { ...only('go test ./...'), 'go.mod': 'module calc\ngo 1.12\n', 'calc.go': GO, 'calc_test.go': goTests('') },
      {
        'calc.go': `${GO}func Half(n int) (int, error) {\n\treturn n / 2, nil\n}\n`,
        'calc_test.go': goTests('func TestHalves(t *testing.T) { if n, _ := Half(4); n != 2 { t.Fail() } }\n'),
      },
    ],
    cargo: [
      'cargo --version',
      {
        ...only('cargo test --lib'),
        '.gitignore': 'target\nCargo.lock\n',
        'Cargo.toml': '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
        'src/lib.rs': rust('', ''),
      },
      {
        'src/lib.rs': rust(
          'pub fn half(n: i32) -> i32 { n / 2 }\n',
          '    #[test]\n    fn halves() { assert_eq!(half(4), 2); }\n',
        ),
      },
    ],
  };
  for (const [runner, [probe, base, change]] of Object.entries(PROJECTS)) {
    test.skipIf(lacks(probe))(`${runner} shows a new function by the test that notices its empty body`, () => {
      expect(checked(base, change)).toMatchObject({
        verdict: 'verified',
        proof: { tests: [expect.stringMatching(/halves/i)] },
      });
    });
  }

  test('any other runner shows a fix by failing on the old code', () => {
    const base = { ...only('sh test/run.sh'), 'greet.sh': 'echo helo\n', 'test/run.sh': 'test -n "$(sh greet.sh)"\n' };
    expect(
      checked(base, { 'greet.sh': 'echo hello\n', 'test/run.sh': 'test "$(sh greet.sh)" = hello\n' }).verdict,
    ).toBe('verified');
  });
});
