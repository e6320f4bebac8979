import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@keelson/plugin-kit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { ADD, BROKEN_ADD, CALCULATOR, governed, lacks, manifest, project, testFile } from '../../test/projects.ts';

const HARMLESS = { 'add.js': `// Adds.\n${ADD}` };
const RUNNER = { checks: ['node --test'] };

describe('an old failure', () => {
  const files = {
    'add.js': ADD,
    'add.test.js': testFile({ adds: 'add(1, 2) === 3', 'rounds to whole cents': 'add(0.1, 0.2) === 0.3' }),
  };

  test.each([
    'Change add so that it rounds to whole cents',
    'The test "rounds to whole cents" is red',
    'CI is red, get it green',
  ])('goes back with its output when the request is: %s', async (request) => {
    const { verdict, blocks } = await governed(HARMLESS, { files }, request);
    expect(verdict).toBe('failed');
    expect(textOf(blocks[0].message)).toContain('add(0.1, 0.2) === 0.3');
  });

  test('blocks nobody when the request is about something else', async () => {
    expect((await governed(HARMLESS, { files }, 'Fix the comment, and add a regression test')).verdict).toBe('partial');
  });

  test('that keeps every test from starting leaves the change unverified, whatever else passes', async () => {
    const project = { checks: ['node --check add.js', 'node --test --no-such-option'] };
    expect((await governed(HARMLESS, { project })).verdict).toBe('unverified');
  });

  test('that ends the runner is the same one, whichever files passed before it', async () => {
    const run = `console.log('PASS ' + require('./first.json') + '\\nError: gone in run.js'); process.exit(1);`;
    const setup = {
      files: { 'run.js': run, 'first.json': '"a.txt"', 'a.txt': '', 'b.txt': '' },
      project: { checks: ['node run.js'] },
    };
    expect((await governed({ 'first.json': '"b.txt"' }, setup)).verdict).toBe('partial');
  });

  test('is not turned green by giving its test another function, or by no longer running it', async () => {
    const request = 'The test "rounds to whole cents" is red';
    const copy = {
      'copy.js': 'exports.add = (a, b) => Math.round((a + b) * 100) / 100;\n',
      'add.test.js': files['add.test.js'].replace('./add.js', './copy.js'),
    };
    const setup = { files: { ...files, 'package.json': manifest('node --test') }, project: { checks: ['npm test'] } };
    for (const change of [copy, { 'package.json': manifest('node --test --test-name-pattern=adds') }]) {
      const { verdict, findings } = await governed(change, setup, request);
      expect([verdict, findings.map(({ code }) => code)]).toEqual(['failed', ['red_test_bent']]);
    }
  });

  test('is not turned green by changing what its test expects', async () => {
    const bent = { 'add.test.js': files['add.test.js'].replace('=== 0.3', '> 0.3') };
    expect(await governed(bent, { files, project: RUNNER }, 'Mend the sum')).toMatchObject({
      verdict: 'failed',
      blocks: [{ code: 'red_test_bent' }],
    });
  });

  test('a test that passed may change with the behaviour that it describes', async () => {
    const change = { 'add.js': BROKEN_ADD, 'add.test.js': testFile({ adds: 'add(1, 2) === -1' }) };
    expect((await governed(change, { project: RUNNER })).findings).toEqual([]);
  });

  test('in a linter hides no new one, even one without the word "error"', async () => {
    const lint = `for (const f of ['a.cfg', 'b.cfg']) require('fs').readFileSync(f, 'utf8').split('\\n').forEach((line, at) => line.startsWith('bad') && console.log(f + ':' + at + ':1: X1 ' + line, process.exitCode = 1)); console.log('Found errors.');`;
    const setup = {
      files: { 'lint.js': lint, 'a.cfg': 'bad one', 'b.cfg': '' },
      project: { checks: ['node lint.js'] },
    };
    expect((await governed({ 'a.cfg': 'good\nbad one' }, setup)).verdict).toBe('partial');
    expect((await governed({ 'a.cfg': '', 'b.cfg': 'bad one' }, setup)).verdict).toBe('failed');
  });

  test.skipIf(lacks('python3 -m pytest --version'))('under `pytest -x` hides no new one', async () => {
    const tests = 'from calc import N\ndef test_old():\n    assert False\ndef test_later():\n    assert N == 1\n';
    const setup = {
      files: { 'calc.py': 'N = 1\n', 'test_calc.py': tests },
      project: { checks: ['python3 -m pytest -x'] },
    };
    const { verdict, evidence } = await governed({ 'calc.py': 'N = 2\n' }, setup);
    expect({ verdict, failures: evidence[0].failures }).toEqual({
      verdict: 'failed',
      failures: ['test_calc.py::test_old', 'test_calc.py::test_later'],
    });
  });

  test.skipIf(lacks('python3 -m pytest --version'))('is none where a package is merely not installed', async () => {
    const files = {
      'pyproject.toml': '[project]\nname = "calc"\n',
      'src/calc/__init__.py': 'N = 1\n',
      'tests/test_calc.py': 'import calc\ndef test_n():\n    assert calc.N > 0\n',
    };
    const setup = { files, project: { checks: ['python3 -m pytest'] } };
    const passes = async (text) => (await governed({ 'src/calc/__init__.py': text }, setup)).evidence[0].passed;
    expect([await passes('N = 2\n'), await passes('N = 0\n')]).toEqual([true, false]);
  });

  test.skipIf(lacks('go version'))('that is a panic in Go hides no new one', async () => {
    const tests =
      'package c\nimport "testing"\nfunc TestOld(t *testing.T) { panic(1) }\nfunc TestLater(t *testing.T) { if N != 1 { t.Fail() } }\n';
    const setup = {
      files: { 'go.mod': 'module c\n', 'c.go': 'package c\nvar N = 1\n', 'c_test.go': tests },
      project: { checks: ['go test ./...'] },
    };
    expect((await governed({ 'c.go': 'package c\nvar N = 2\n' }, setup)).verdict).toBe('failed');
    expect((await governed({ 'c.go': 'package c\n// One.\nvar N = 1\n' }, setup)).verdict).toBe('partial');
  });
});

test('a test of a rebuilt, ignored dist/ is compared with a build of the base', async () => {
  const files = {
    '.gitignore': 'dist/\n',
    'package.json': JSON.stringify({ scripts: { build: 'node build.js' } }),
    'build.js': "require('fs').cpSync('add.js', 'dist/add.js');",
    'add.js': ADD,
    'add.test.js': CALCULATOR['add.test.js'].replace('./add.js', './dist/add.js'),
  };
  const change = { 'add.js': BROKEN_ADD, 'dist/add.js': BROKEN_ADD };
  expect((await governed(change, { files, project: { checks: ['node add.test.js'] } })).verdict).toBe('failed');
});

describe('a new test', () => {
  const files = { ...CALCULATOR, 'package.json': manifest('node --test add.test.js') };
  const elsewhere = (condition) => ({ 'e2e/flow.js': testFile({ flows: condition }).replace('./add', '../add') });

  test('that the project does not collect is run, and counts', async () => {
    const setup = { files, project: { checks: ['npm test'] } };
    expect((await governed(elsewhere('add(1, 1) === 3'), setup)).blocks).toMatchObject([
      { subject: expect.stringContaining('e2e/flow.js') },
    ]);
    expect(await governed(elsewhere('add(1, 1) === 2'), setup)).toMatchObject({
      verdict: 'verified',
      evidence: { length: 2 },
    });
  });

  test('that is skipped is reported by name', async () => {
    const skipped = {
      'add.test.js': `${CALCULATOR['add.test.js']}test.skip('later', () => assert.ok(add(0, 0) === 0));\n`,
    };
    expect((await governed(skipped, { project: RUNNER })).findings).toMatchObject([
      { code: 'new_test_not_run', message: { values: { names: 'later' } } },
    ]);
  });
});

describe('nothing runs twice', () => {
  /** Each test writes its name into a log when it runs. */
  function logged(names) {
    const log = join(scratchFolder({ log: '' }), 'log');
    const note = (name) => `!require('fs').appendFileSync(${JSON.stringify(log)}, '${name} ')`;
    const files = Object.fromEntries(
      names.map((name) => [
        `${name}.test.js`,
        testFile({ [name]: `${note(name)} && add(1, 2) ${name === names[0] ? '=== 3' : '< 9'}` }),
      ]),
    );
    const harness = project({
      files: { ...files, 'add.js': ADD, '.gitignore': 'node_modules/\n' },
      project: RUNNER,
      options: {},
    });
    return { harness, ran: () => readFileSync(log, 'utf8').trim().split(' ').sort() };
  }

  test('only the failing test runs again, and its failure is reused', async () => {
    const { harness, ran } = logged(['sum', 'other']);
    harness.write({ 'add.js': BROKEN_ADD });
    await harness.call('verify');
    expect((await harness.call('verify')).output).toMatchObject({ verdict: 'failed', evidence: [{ reused: true }] });
    expect(ran()).toEqual(['other', 'sum', 'sum', 'sum']);
  });

  test('a failure near the change returns before the rest of the suite starts', async () => {
    const { harness, ran } = logged(['add', 'b', 'c', 'd']);
    harness.write({ 'add.js': BROKEN_ADD });
    expect((await harness.call('verify')).output).toMatchObject({ verdict: 'failed' });
    expect(new Set(ran())).toEqual(new Set(['add']));
  });

  test('a variable that the project names is part of the evidence, and no other is', async () => {
    const { harness, ran } = logged(['sum']);
    harness.write({ 'add.js': `${ADD}process.env.LEDGER_MODE;\n` });
    await harness.call('verify');
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv('UNRELATED_TOKEN', '1');
    await harness.call('verify');
    expect(ran()).toHaveLength(1);
    vi.stubEnv('LEDGER_MODE', 'strict');
    await harness.call('verify');
    expect(ran()).toHaveLength(2);
  });

  test('an edit to the docs reruns nothing, and one to a dependency does', async () => {
    const { harness, ran } = logged(['sum']);
    await harness.call('verify');
    harness.write({ 'README.md': '# Sums\n' });
    await harness.call('verify');
    expect(ran()).toHaveLength(1);
    harness.write({ 'node_modules/dep/index.js': '' });
    await harness.call('verify');
    expect(ran()).toHaveLength(2);
  });

  test('a test that reads the docs runs for them', async () => {
    const files = {
      'README.md': 'a',
      'add.js': ADD,
      'add.test.js': testFile({ docs: "require('fs').readFileSync('README.md', 'utf8') === 'a'" }),
    };
    expect((await governed({ 'README.md': 'b' }, { files })).verdict).toBe('failed');
  });
});
