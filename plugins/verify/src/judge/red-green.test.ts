import { expect, test } from 'vitest';
import { read } from '#rig/scratch.ts';
import { ADD, governed, lacks, testFile } from '../../test/projects.ts';
import { purposeOf } from './purpose.ts';

const OLD_TESTS = { adds: 'add(1, 2) === 3' };
const files = { 'add.js': 'exports.add = (a, b) => Math.abs(a) + b;\n', 'add.test.js': testFile(OLD_TESTS) };
const fixWith = (condition: string) => ({
  'add.js': ADD,
  'add.test.js': testFile({ ...OLD_TESTS, negative: condition }),
});
const FIX = 'Fix the sum of negative numbers';

test("a fix's test fails on the old code, and the user's files and git stay as they were", async () => {
  const changes = fixWith('add(-1, 2) === 1');
  const { harness, verdict, verification, findings } = await governed(changes, { files }, FIX);
  expect({ verdict, findings }).toEqual({ verdict: 'verified', findings: [] });
  expect(verification?.fixEvidence).toMatchObject({ result: 'failed_on_old_code', tests: ['add.test.js'] });
  expect(read(harness.project.root, 'add.js')).toBe(ADD);
  expect(harness.git('status', '--short') + harness.git('stash', 'list')).toBe(' M add.js\n M add.test.js\n');
});

test.each([
  [FIX, 'high', 'failed'],
  ['Support negative numbers', 'medium', 'verified'],
])('for "%s", a new test that passes on the old code is %s', async (request, severity, expected) => {
  const { verdict, findings } = await governed(fixWith('add(1, -2) === -1'), { files }, request);
  expect(verdict).toBe(expected);
  expect(findings).toMatchObject([{ code: 'test_passes_on_old_code', severity, file: 'add.test.js', line: 5 }]);
});

test('a test that was failing anyway does not stand in for the new one', async () => {
  const red = { ...OLD_TESTS, red: 'add(-1, 2) === 1' };
  const changes = { 'add.js': ADD, 'add.test.js': testFile({ ...red, idle: 'add(0, 0) === 0' }) };
  const { findings } = await governed(changes, { files: { ...files, 'add.test.js': testFile(red) } }, FIX);
  expect(findings).toMatchObject([{ code: 'test_passes_on_old_code', severity: 'medium' }]);
});

test.each([
  ['a refactoring', fixWith('add(1, 1) === 2'), 'Refactor add'],
  ['tests alone', { 'add.test.js': fixWith('add(1, 1) === 2')['add.test.js'] }, FIX],
  ['reformatted tests', { 'add.js': ADD, 'add.test.js': testFile(OLD_TESTS).replaceAll("'", '"') }, FIX],
])('%s has nothing to show on the old code', async (_, changes, request) => {
  const { verdict, verification } = await governed(changes, { files }, request);
  expect({ verdict, shown: verification?.fixEvidence }).toEqual({ verdict: 'verified', shown: undefined });
});

test('an old script that does not reach the new test proves nothing against it', async () => {
  const { verdict, verification } = await governed(
    {
      'add.js': ADD,
      'new.test.js': testFile({ negative: 'add(-1, 2) === 1' }),
      'run.js': "require('./add.test.js'); require('./new.test.js');",
    },
    { files: { ...files, 'run.js': "require('./add.test.js');" }, project: { checks: ['node run.js'] } },
    FIX,
  );
  expect({ verdict, result: verification?.fixEvidence?.result }).toEqual({
    verdict: 'verified',
    result: 'not_comparable',
  });
});

test.skipIf(lacks('cargo --version'))("Rust's tests are tried on the old code of their own file", async () => {
  const lib = (body: string, more: string) =>
    `pub fn add(a: i32, b: i32) -> i32 { ${body} }\n#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n    fn adds() { assert_eq!(add(1, 2), 3); }\n${more}}\n`;
  const crate = {
    'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': lib('a.abs() + b', ''),
  };
  const fixed = lib('a + b', '    #[test]\n    fn negative() { assert_eq!(add(-1, 2), 1); }\n');
  const { verdict, verification } = await governed(
    { 'src/lib.rs': fixed },
    { files: crate, project: { checks: ['cargo test --lib'] } },
    FIX,
  );
  expect({ verdict, result: verification?.fixEvidence?.result }).toEqual({
    verdict: 'verified',
    result: 'failed_on_old_code',
  });
});

test.each([
  ['修复登录的问题', 'fix'],
  ['Fix the lint errors', 'other'],
  ['Add a prefix option', 'other'],
  ['Raise coverage', 'keeps'],
])('"%s" is %s', (words, purpose) => expect(purposeOf(words)).toBe(purpose));
