import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, symlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';
import { FOLDER, isRunning, startSpool, until } from '../../test/spool.ts';

let spool: ReturnType<typeof startSpool>;
beforeAll(() => {
  spool = startSpool({ options: { maxOutputMegabytes: 1 }, files: { [`${FOLDER}/in/bash/cloned.sh`]: 'touch ran' } });
});
afterAll(() => spool.stop());

const SERVER = `require('net').createServer().listen(0, '127.0.0.1', function () { console.log(process.pid, this.address().port) })`;

test('a job gives its two streams and its result, and git sees none of it', async () => {
  const result = await spool.run('bash', '\ufeffecho out\r\necho err >&2\r\nexit 3\r\n');
  expect(result).toMatchObject({ exitCode: 3, timedOut: false, stdout: 'out\n', stderr: 'err\n' });
  expect(Date.parse(result.endedAt) - Date.parse(result.startedAt)).toBe(result.durationMs);
  expect(keelson(spool.root, ['spool', 'wait', result.id])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('--- stdout ---\nout\n--- stderr ---\nerr'),
  });
  expect(git(spool.root, 'status', '--porcelain')).toBe('');
});

test("Node code imports from the project's folder, in either module style", async () => {
  const [plain, mixed] = await Promise.all([
    spool.run('nodejs', `console.log(require('./package.json').type)`),
    spool.run(
      'nodejs',
      `const { split } = await import('./src/split.js'); console.log(typeof split, require('path').sep)`,
    ),
  ]);
  expect([plain.stdout, mixed.stdout]).toEqual(['module\n', 'function /\n']);
});

test('output streams while the job runs, and `status`, `wait` and `close` see it', async () => {
  const id = spool.drop('bash', 'echo first; sleep 600');
  await until(() => spool.out(id, 'out') === 'first\n');
  expect(spool.out(id, 'json')).toBe('');
  expect(JSON.parse((await spool.run('status', id)).stdout)).toEqual({ id, state: 'running' });
  const waiting = spool.run('wait', `job ${id}`);
  expect((await spool.run('close', id)).exitCode).toBe(0);
  expect(await spool.result(id)).toMatchObject({ exitCode: null, error: 'closed', stdout: 'first\n' });
  expect((await waiting).stdout).toContain('first');
});

test('a timeout keeps the output so far, and ends all that the job started', async () => {
  const result = await spool.run('bash', '# timeoutMs=2500\nsleep 600 & printf $!; wait');
  expect(result).toMatchObject({ timedOut: true, exitCode: null, stdout: expect.stringMatching(/^\d+$/) });
  expect(result.stderr).toBe('[exec timed out after 2500ms; partial output above]\n');
  await until(() => !isRunning(result.stdout));
});

test('a job that floods its output is ended', async () => {
  expect((await spool.run('bash', 'head -c 2000000 /dev/zero; sleep 600')).error).toBe('too_much_output');
});

test('an input that is half written, empty, temporary or from a clone is not run', async () => {
  const file = openSync(join(spool.root, FOLDER, 'in/bash/half.sh'), 'w');
  writeSync(file, 'echo one\n');
  write(spool.root, { [`${FOLDER}/in/bash/empty.sh`]: '', [`${FOLDER}/in/bash/draft.sh.tmp`]: 'touch ran' });
  await spool.run('sleep', '400ms');
  expect(
    ['half', 'empty', 'draft', 'cloned'].map((id) => existsSync(join(spool.root, FOLDER, `out/${id}.out`))),
  ).not.toContain(true);
  writeSync(file, 'echo two\n');
  closeSync(file);
  expect((await spool.result('half')).stdout).toBe('one\ntwo\n');
  expect(existsSync(join(spool.root, 'ran'))).toBe(false);
});

test('an id that is used again never answers with the old result', async () => {
  await spool.run('bash', 'echo old', 'again');
  spool.drop('bash', 'sleep 0.5; echo new', 'again');
  expect(spool.command('wait', 'again').json.stdout).toBe('new\n');
});

test('`kill-port` ends only what the spool started', async () => {
  const stranger = spawn(process.execPath, ['-e', SERVER]);
  onTestFinished(() => void stranger.kill());
  const [, theirs] = String(await once(stranger.stdout, 'data')).split(' ');
  expect(await spool.run('kill-port', theirs)).toMatchObject({
    error: 'refused',
    stderr: expect.stringContaining('left alone'),
  });
  expect(isRunning(stranger.pid)).toBe(true);

  const daemon = `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(SERVER)}], { detached: true, stdio: 'inherit' }).unref()`;
  const jobs = [['bash', `node -e "${SERVER}" &`], ...(process.platform === 'linux' ? [['nodejs', daemon]] : [])];
  for (const job of jobs) {
    const { id } = await spool.run(...job);
    const [pid, port] = (await until(() => spool.out(id, 'out'))).trim().split(' ');
    expect(await spool.run('kill-port', port)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(pid) });
    expect(isRunning(pid)).toBe(false);
  }
});

test('the verbs of memory and search answer', async () => {
  const said = async (...job) => {
    const { stdout, stderr, exitCode } = await spool.run(...job);
    expect({ job, stderr, exitCode }).toEqual({ job, stderr: '', exitCode: 0 });
    return stdout;
  };
  await said('memorize', 'Staging listens on port 5433');
  await said('feedback', 'The staging hint was useful');
  expect(await said('recall', 'staging')).toMatch(/(?=.*5433).*Feedback: The staging/s);
  expect(JSON.parse(await said('learn-debug', 'port')).hits[0].score).toBeGreaterThan(0);
  await said('forget', 'Staging listens on port 5433');
  expect(await said('recall', 'staging port')).not.toContain('5433');
  expect(await said('learn-build', '')).toMatch(/files/);
  await said('memorize', '@billing Amounts are cents');
  await said('memorize', 'The billing page is slow');
  expect(await said('discipline', '@billing')).toMatch(/has 1 memory.\n\S+ +@billing Amounts are cents\n$/);
  expect(await said('learn-status', '')).toMatch(/--- graph check ---\n\S/);
  expect(await said('codesearch', 'split')).toContain('src/split.js');
  expect(JSON.parse(await said('health', ''))).toMatchObject({ state: 'running', pid: spool.pid });
  expect(await said('runner', 'status')).toContain(String(spool.pid));
  expect(JSON.parse(await said('classify', '{"text": "What does split do?"}', 'asked', 'json')).path).toBe('fast_path');
});

test.for([
  ['cobol', 'DISPLAY 1', /not a language or a verb/],
  ['constructor', 'x', /not a language or a verb/],
  ['bash', '#'.repeat(1_100_000), /over the limit of 1 MB/],
  ['kill-port', '99999', /from 1 to 65535/],
  ['close', 'nothing', /nothing running/],
  ['type', '#name\nAda', /No page is open/],
  ['waive', 'destructive', /shell|user/],
  ['finish', '', /shell/],
])('bad input for %s is a clear error', async ([kind, text, error]) => {
  const { exitCode, stderr } = await spool.run(kind, text);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(error)]);
});

test('a missing toolchain is a clear error', async () => {
  const bin = scratchFolder();
  symlinkSync(join(git(bin, '--exec-path'), 'git'), join(bin, 'git'));
  const bare = startSpool({ env: { PATH: bin, NODE_PATH: '' }, options: { browser: { path: 'nowhere/chrome' } } });
  onTestFinished(bare.stop);
  const results = await Promise.all(
    ['go', 'rust', 'c', 'cpp', 'java', 'deno', 'typescript', 'python', 'bash'].map((kind) => bare.run(kind, 'x')),
  );
  for (const { exitCode, stderr } of results)
    expect([exitCode, stderr]).toEqual([127, expect.stringMatching(/none is on the PATH: \w/)]);
  expect((await bare.run('browser', 'return 1')).stderr).toMatch(/npm install .* playwright-core/);
  write(bare.root, { 'node_modules/playwright/index.js': '' });
  expect((await bare.run('browser', 'return 1')).stderr).toMatch(/nowhere\/chrome, which is not a program/);
  expect(read(bare.root, `${FOLDER}/.gitignore`)).toBe('*\n');
});
