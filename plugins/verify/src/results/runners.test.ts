// Real runners, each on a suite with two tests that pass, one that fails and one that is skipped.
import { delimiter, join } from 'node:path';
import { Workspace } from '@keelson/workspace';
import { describe, expect, test } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';
import { type Files, scratchFolder } from '#rig/scratch.ts';
import { lacks, manifest } from '../../test/projects.ts';
import { discover } from '../discover/discover.ts';
import { optionsSchema } from '../options.ts';
import { runTrial } from '../running/trial.ts';

process.env.PATH = [join(CHECKOUT, 'node_modules/.bin'), process.env.PATH].join(delimiter);

const javascript = (prelude: string, equal: string) => `${prelude}
describe('sums', () => {
  test('one', () => ${equal}(1, 1));
  test('two', () => ${equal}(2, 2));
  test('wrong', () => ${equal}(41, 42));
  test.skip('later', () => {});
});`;
const NODE = javascript("const { describe, test } = require('node:test');", "require('node:assert').equal");
const GLOBALS = javascript('const equal = (a, b) => expect(a).toBe(b);', 'equal');

interface Runner {
  name: string;
  /** A command that fails where the runner is not installed. */
  probe?: string;
  /** For a project that discovery would need more of. */
  command?: string;
  files: Files;
  failure: RegExp;
  /** Commands with the outcome that each must have. */
  others: Record<string, string>;
}

const RUNNERS: Runner[] = [
  {
    name: 'node:test',
    files: { 'package.json': manifest('node --test'), 'a.test.js': NODE, 'empty.js': '// test("x", () => {});' },
    failure: /^wrong$/,
    others: {
      'node --test --test-reporter=spec': 'failed',
      'node --test --test-reporter=junit': 'failed',
      'node --test --test-name-pattern=nothing': 'all_skipped|no_tests',
      'node --test empty.js': 'no_tests',
    },
  },
  {
    name: 'vitest',
    files: { 'package.json': manifest('vitest --globals'), 'a.test.js': GLOBALS },
    failure: /^a.test.js > sums > wrong$/,
    others: { 'vitest run --globals -t nothing': 'all_skipped', 'vitest run nothing --passWithNoTests': 'no_tests' },
  },
  {
    name: 'jest',
    probe: 'jest --version',
    files: { 'package.json': manifest('jest'), 'a.test.js': GLOBALS },
    failure: /^sums › wrong$/,
    others: { 'jest -t nothing': 'all_skipped', 'jest nothing --passWithNoTests': 'no_tests' },
  },
  {
    name: 'pytest',
    probe: 'python3 -m pytest --version',
    files: {
      'test_a.py':
        'import pytest\ndef test_one(): assert 1\ndef test_two(): assert 2\ndef test_wrong(): assert 41 == 42\n@pytest.mark.skip\ndef test_later(): pass\n',
    },
    failure: /^test_a.py::test_wrong$/,
    others: { 'python3 -m pytest -q -k later': 'all_skipped', 'python3 -m pytest -k nothing': 'no_tests' },
  },
  {
    name: 'go test',
    probe: 'go version',
    files: {
      'go.mod': 'module sums\n\ngo 1.19\n',
      'a_test.go': `package sums
import "testing"
func TestGroup(t *testing.T) { t.Run("one", func(*testing.T) {}); t.Run("wrong", func(t *testing.T) { t.Error("want 42") }) }
func TestTwo(t *testing.T) {}
func TestLater(t *testing.T) { t.Skip() }
`,
    },
    failure: /^TestGroup\/wrong$/,
    others: {
      'go test -json ./...': 'failed',
      'go test -run Later ./...': 'all_skipped',
      'go test -run Nothing ./...': 'no_tests',
    },
  },
  {
    name: 'cargo test',
    probe: 'cargo --version',
    files: {
      'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs':
        '#[test] fn one() {}\n#[test] fn two() {}\n#[test] fn wrong() { assert_eq!(41, 42); }\n#[test] #[ignore] fn later() {}\n',
    },
    failure: /^wrong$/,
    others: { 'cargo test --lib later': 'all_skipped', 'cargo test --lib nothing': 'no_tests' },
  },
  {
    name: 'bun',
    probe: 'bun --version',
    files: { 'package.json': manifest('bun test'), 'a.test.js': GLOBALS },
    failure: /^sums > wrong$/,
    others: { 'bun test -t later': 'all_skipped', 'bun test -t nothing': 'no_tests' },
  },
  {
    name: 'deno',
    probe: 'deno --version',
    files: {
      'deno.json': '{}',
      'a.test.js': `Deno.test('one', () => {});\nDeno.test('two', (t) => t.step('step', () => {}));
Deno.test('wrong', () => { throw new Error('want 42'); });\nDeno.test.ignore('later', () => {});`,
    },
    failure: /^wrong$/,
    others: { 'deno test --filter later': 'all_skipped', 'deno test --filter nothing': 'no_tests' },
  },
  {
    name: 'Playwright',
    probe: 'playwright --version',
    command: 'playwright test',
    files: {
      'a.spec.js': javascript(
        "const { test, expect } = require('node:module').createRequire(process.argv[1])('@playwright/test');\nconst { describe } = test, equal = (a, b) => expect(a).toBe(b);",
        'equal',
      ),
    },
    failure: /^a.spec.js › sums › wrong$/,
    others: { 'playwright test -g later': 'all_skipped' },
  },
  {
    name: 'jasmine',
    probe: 'jasmine -v',
    files: {
      'package.json': manifest('jasmine a.spec.js'),
      'a.spec.js': GLOBALS.replace('test.skip', 'xit').replaceAll('test(', 'it('),
    },
    failure: /^sums wrong$/,
    others: { 'jasmine a.spec.js --filter=later': 'all_skipped', 'jasmine a.spec.js --filter=nothing': 'no_tests' },
  },
  {
    name: 'rspec',
    probe: 'rspec --version',
    command: 'rspec',
    files: {
      'spec/a_spec.rb':
        "describe('sums') do\n  it('one') {}\n  it('two') {}\n  it('wrong') { expect(41).to eq 42 }\n  xit('later') {}\nend\n",
    },
    failure: /^sums wrong$/,
    others: { 'rspec -e later': 'all_skipped', 'rspec -e nothing': 'no_tests' },
  },
  {
    name: 'phpunit',
    probe: 'phpunit --version',
    command: 'phpunit .',
    files: {
      'SumsTest.php': `<?php class SumsTest extends PHPUnit\\Framework\\TestCase {
  function testOne() { $this->assertTrue(true); }
  function testRisky() {}
  function testWrong() { $this->assertSame(42, 41); }
  function testLater() { $this->markTestSkipped(); }
}`,
    },
    failure: /^SumsTest::testWrong$/,
    others: {
      'phpunit . --filter Later': 'all_skipped',
      'phpunit . --filter One': 'passed',
      'phpunit . --filter No': 'no_tests',
    },
  },
];
const COUNTS = { passed: 2, failed: 1, skipped: 1 };

async function trial(command: string, root: string) {
  const setting = { workspace: new Workspace(root), tree: '', options: optionsSchema().parse({}) };
  return (await runTrial(command, { ...setting, signal: new AbortController().signal })).evidence;
}

for (const { name, probe, command: given, files, failure, others } of RUNNERS) {
  describe.skipIf(probe && lacks(probe))(name, () => {
    const root = scratchFolder(files);

    test('its counts and its failure are read', async () => {
      const command =
        given ?? discover(new Workspace(root), [], process.env).find(({ kind }) => kind === 'test').command;
      expect(await trial(command, root)).toMatchObject({
        outcome: 'failed',
        counts: COUNTS,
        failures: [expect.stringMatching(failure)],
        excerpt: expect.stringContaining('42'),
      });
    });

    test.each(Object.entries(others))('`%s` is %s', async (command, outcome) => {
      const evidence = await trial(command, root);
      expect(evidence.outcome).toMatch(new RegExp(`^(${outcome})$`));
      if (outcome === 'failed') expect(evidence.counts).toEqual(COUNTS);
    });
  });
}

test('a watcher that its command does not give away is stopped once it waits', async () => {
  const root = scratchFolder({ 'loop.js': "console.log('Waiting for file changes...'); setInterval(() => {}, 999);" });
  expect((await trial('node loop.js', root)).outcome).toBe('watch_mode');
});

test('a JUnit report counts only if this run wrote it', async () => {
  const root = scratchFolder({ 'a.test.js': NODE });
  const quiet = 'node --test --test-reporter=junit --test-reporter-destination=junit.xml';
  expect((await trial(quiet, root)).counts).toEqual(COUNTS);
  expect(await trial('node -e 0', root)).toMatchObject({ passed: true, counts: undefined });
});
