// The Action's script, the git hook and Ctrl-C, with the built command.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { CHECKOUT, ENTRY, keelson, startKeelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { ADD, CHECK, testFile } from './projects.ts';

const TESTS = testFile({ adds: 'add(1, 2) === 3', zero: 'add(0, 0) === 0' });
const FILES = { 'add.js': ADD, 'add.test.js': TESTS };
const CHEAT = { 'add.test.js': TESTS.replace("test('adds'", "test.skip('adds'") };

/** The Action's script, in a shallow clone of the branch that `origin` is on. */
function action(origin: string, given: Record<string, string>) {
  const [clone, runner] = [scratchFolder(), scratchFolder()];
  git(clone, 'clone', '-q', '--depth=1', pathToFileURL(origin).href, '.');
  const script = parse(read(CHECKOUT, 'action.yml')).runs.steps.at(-1).run;
  const env = {
    ...{ ...process.env, INPUT_CHECKS: CHECK, INPUT_VERIFY: 'true', GITHUB_ACTION_PATH: CHECKOUT, RUNNER_TEMP: runner },
    ...{ GITHUB_OUTPUT: join(runner, 'output'), GITHUB_STEP_SUMMARY: join(runner, 'summary'), ...given },
  };
  return {
    clone,
    runner,
    ...spawnSync('bash', ['-eo', 'pipefail', '-c', script], { cwd: clone, env, encoding: 'utf8' }),
  };
}

describe.skipIf(process.platform === 'win32')('with the built command', () => {
  test('the Action fetches its base into a shallow clone, annotates the cheat and fails', () => {
    const origin = scratchRepo(FILES);
    const base = git(origin, 'rev-parse', 'HEAD');
    write(origin, CHEAT);
    git(origin, 'commit', '-qam', 'Make it green');
    const { status, stdout, clone, runner } = action(origin, {
      INPUT_BASE: base,
      INPUT_CHECKS: `${CHECK}\n\nnode add.js\n`,
    });
    expect(stdout).toMatch(/^::error file=add.test.js,line=4,title=Keelson test_skipped::/m);
    expect(status).toBe(1);
    expect(read(runner, 'summary')).toMatch(/### Keelson: failed[\s\S]*node add.test.js[\s\S]*node add.js/);
    const [, sarif, receipt] = /^sarif=(.+)\nreceipt=(.+)\n$/.exec(read(runner, 'output')) ?? [];
    expect(JSON.parse(read('/', sarif)).runs[0].results[0].ruleId).toBe('test_skipped');
    expect(keelson(clone, ['receipt', 'verify', receipt, '--json']).json.problem).toBe('not_verified');
  });

  test("on a branch's first push, it checks every commit, and none that the default branch has gained", () => {
    const origin = scratchRepo(FILES);
    const commit = (files: Record<string, string>) => [
      write(origin, files),
      git(origin, 'add', '-A'),
      git(origin, 'commit', '-qm', 'Step'),
    ];
    git(origin, 'branch', 'topic');
    commit({ 'later.js': '' });
    git(origin, 'switch', '-q', 'topic');
    commit({ 'add.js': ADD.replace('+', '-') });
    commit({ 'README.md': 'Adds.' });
    const pushed = { PUSHED_FROM: '0'.repeat(40), DEFAULT_BRANCH: 'main', GITHUB_REF: 'refs/heads/topic' };
    expect(action(origin, pushed)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('failed: 2 files changed'),
    });
  });

  test('it explains a base that it cannot fetch', () => {
    const lost = action(scratchRepo(FILES), { PUSHED_FROM: '1'.repeat(40) });
    expect(lost).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/^::error.*cannot be fetched.*fetch-depth: 0/),
    });
  });

  test('as a git hook, it refuses a cheat in `commit -a` and lets honest work through', () => {
    const [{ entry }] = parse(read(CHECKOUT, '.pre-commit-hooks.yaml'));
    const root = scratchRepo(FILES);
    const bin = scratchFolder({ keelson: `#!/bin/sh\nexec "${process.execPath}" "${ENTRY}" "$@"\n` });
    write(root, { '.git/hooks/pre-commit': `#!/bin/sh\nexec ${entry}\n`, ...CHEAT });
    for (const file of [join(bin, 'keelson'), join(root, '.git/hooks/pre-commit')]) chmodSync(file, 0o755);
    const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
    const commit = (...args: string[]) =>
      spawnSync('git', ['commit', '-qm', 'Try', ...args], { cwd: root, env, encoding: 'utf8' });

    expect(commit('-a')).toMatchObject({ status: 1, stderr: expect.stringContaining('test_skipped') });
    write(root, { 'add.js': `// Adds.\n${ADD}` });
    expect(commit('add.js').status).toBe(0);
    expect(git(root, 'status', '--short')).toBe(' M add.test.js');
  });

  test('Ctrl-C ends the check that is running', async () => {
    const outside = scratchFolder();
    const root = scratchRepo({
      'hang.js': "require('fs').writeFileSync(process.argv[2], String(process.pid)); setInterval(() => {}, 999);",
    });
    const { child, ended } = startKeelson(root, ['check', '--check', `node hang.js ${join(outside, 'pid')}`]);
    await vi.waitUntil(() => existsSync(join(outside, 'pid')) && read(outside, 'pid'), { timeout: 60_000 });
    child.kill('SIGINT');
    expect((await ended).status).toBe(130);
    await vi.waitFor(() => expect(() => process.kill(Number(read(outside, 'pid')), 0)).toThrow(), { timeout: 10_000 });
  });
});
