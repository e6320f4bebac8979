// What holds wherever lanes run. `place.prepare(root)` readies a project, and returns the flags that send its lanes there.
import { appendFileSync, chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startKeelson } from '#rig/keelson.ts';
import { git, read, scratchRepo, write } from '#rig/scratch.ts';
import { marks, posix, runArgs, statusesOf, task } from './run-rig.ts';

const LINES = 'one\n2\n3\n4\n5\n6\n7\n8\nnine\n';
const swap = (from, to, file) => `sed 's/${from}/${to}/' ${file} > .new && mv .new ${file}`;

export function laneSuite(place) {
  const it = test.runIf(posix);
  async function project(files = {}) {
    const root = scratchRepo({ 'start.txt': 'start\n', ...files });
    const flags = await place.prepare(root);
    const start = (...args) => startKeelson(root, [...args, ...flags, '--json']);
    const ended = async (...args) => {
      const { status, json } = await start(...args).ended;
      return { status, ...json };
    };
    return { root, start, ended, run: (tasks, check, ...more) => ended(...runArgs(tasks, check), ...more) };
  }

  it('files keep their modes and line ends, whichever lane wrote them', async () => {
    const { root, run } = await project({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'old.txt': 'moved\n' });
    git(root, 'config', 'core.autocrlf', 'true');
    for (const name of ['a.txt', 'old.txt']) chmodSync(join(root, name), 0o600);
    const tasks = [
      task('a', 'echo more >> a.txt'),
      task('b', 'echo more >> b.txt'),
      task('c', 'echo true > c.txt; chmod 700 c.txt'),
      task('d', 'echo key > d.txt; chmod 600 d.txt'),
      task('e', 'mv old.txt e.txt', { files: ['old.txt', 'e.txt'] }),
      task('later', 'echo more >> d.txt', { files: ['d.txt'], dependsOn: ['d'] }),
    ];
    expect((await run(tasks, undefined, '--capacity', '3')).applied).toBe(true);
    const stateOf = (id) => [read(root, `${id}.txt`), statSync(join(root, `${id}.txt`)).mode & 0o707];
    expect([...'abcde'].map(stateOf)).toEqual([
      ['a\nmore\n', 0o600],
      ['b\nmore\n', 0o604],
      ['true\n', 0o700],
      ['key\nmore\n', 0o600],
      ['moved\n', 0o600],
    ]);
  });

  it("lanes run side by side from the user's present tree, and each sees only the work that it waits for", async () => {
    const { root, run } = await project();
    const mark = marks();
    write(root, { 'start.txt': 'edited\n', 'untracked.txt': 'untracked\n' });
    const result = await run([
      // Neither can end unless the other has started.
      task('a', `${mark.leave('a')}; ${mark.wait('b')}; cat start.txt > a.txt`),
      task('b', `${mark.leave('b')}; ${mark.wait('a')}; cat untracked.txt > b.txt`),
      task('slow', `${mark.wait('c')}; ls [a-z].txt > slow.txt 2>/dev/null; echo slow >> slow.txt`),
      task('c', `cat a.txt b.txt > c.txt; ${mark.leave('c')}`, { dependsOn: ['a', 'b'] }),
      task('again', 'echo again >> c.txt', { files: ['C.txt', 'c.txt'] }),
    ]);
    expect(result).toMatchObject({ status: 0, verdict: 'verified', applied: true, degraded: false });
    expect([read(root, 'c.txt'), read(root, 'slow.txt')]).toEqual(['edited\nuntracked\nagain\n', 'slow\n']);
    const [a, , , c, again] = result.lanes;
    expect([c.startedAt >= a.endedAt, again.after]).toEqual([true, ['c']]);
    expect(git(root, 'rev-list', '--all', '--count')).toBe('1');
  });

  it('a failed check and an invalid answer go back to the worker, and the answer goes on to the next task', async () => {
    const { root, run } = await project();
    const output = { type: 'object', properties: { port: { type: 'integer' } }, required: ['port'] };
    const answers = `case $KEELSON_ATTEMPT in 1) echo hello;; 2) echo '{"port":"x"}';; *) echo 'So: {"port": 80}';; esac`;
    const result = await run([
      task('a', `echo a > a.txt; ${answers}`, { output }),
      task('b', "if grep -q 'it is wrong'; then echo right; else echo wrong; fi > b.txt", {
        check: 'grep -q right b.txt || { echo it is "$(cat b.txt)"; exit 1; }',
      }),
      task('c', 'grep port > c.txt', { dependsOn: ['a'] }),
    ]);
    const [a, b] = result.lanes;
    expect(a.schemaValidationAttempts).toMatchObject([
      { attempt: 1, passed: false },
      { attempt: 2, passed: false, violationDetail: expect.stringContaining('#/port') },
      { attempt: 3, passed: true },
    ]);
    expect(b.attempts.map(({ outcome }) => outcome)).toEqual(['check_failed', 'passed']);
    expect([result.verdict, read(root, 'b.txt'), read(root, 'c.txt')]).toEqual([
      'verified',
      'right\n',
      '  {"port":80}\n',
    ]);
  });

  it('failed lanes are accounted for and their work is kept; resuming repeats only those', async () => {
    const { root, run, ended } = await project();
    const mark = marks();
    const failed = await run([
      task('good', `${mark.leave('good')}; echo good > good.txt`),
      task('bad', `echo half >> bad.txt; ${mark.test('mended')} || { echo out of luck; exit 7; }`),
      task('later', 'cat bad.txt > later.txt', { dependsOn: ['bad'] }),
      task('mute', `${mark.leave('mute')}; ${mark.test('mended')} && echo 1 || true`, { output: { type: 'number' } }),
    ]);
    expect(failed).toMatchObject({ status: 1, verdict: 'failed', applied: false, files: ['bad.txt', 'good.txt'] });
    expect(statusesOf(failed)).toEqual({ good: 'done', bad: 'failed', later: 'skipped', mute: 'failed' });
    expect(failed.blocks).toMatchObject([
      { message: expect.stringMatching(/7[\s\S]*out of luck/) },
      { code: 'output_invalid' },
    ]);
    expect([read(root, failed.lanes[1].patch), failed.summary]).toEqual([
      expect.stringContaining('+half'),
      expect.stringContaining(failed.lanes[1].patch),
    ]);
    expect([git(root, 'status', '--porcelain', '--', '*.txt'), mark.count('mute')]).toEqual(['', 3]);

    mark.put('mended');
    expect(await ended('run', '--resume')).toMatchObject({
      status: 0,
      run: failed.run,
      applied: true,
      degraded: false,
    });
    expect([read(root, 'later.txt'), mark.count('good')]).toEqual(['half\n', 1]);
  });

  it('lanes that pass alone and fail together are caught after the merge, and one worker gets both to mend', async () => {
    const { root, run } = await project();
    const fits = 'test "$(cat a.txt b.txt 2>/dev/null | wc -l)" -le 3';
    const a = task('a', 'seq 2 > a.txt', { check: 'test -s a.txt' });
    const stubborn = await run([a, task('b', 'seq 2 > b.txt', { check: fits })]);
    expect(stubborn).toMatchObject({ verdict: 'failed', applied: false, blocks: [{ code: 'check_failed' }] });
    expect(existsSync(join(root, 'a.txt'))).toBe(false);
    const mending = "if grep -q 'all parts together' && test -f a.txt; then seq 1; else seq 2; fi > b.txt";
    expect((await run([a, task('b', mending, { check: fits })])).verdict).toBe('verified');
    expect(read(root, 'a.txt') + read(root, 'b.txt')).toBe('1\n2\n1\n');
  });

  it("writes outside a lane's files are merged, or done again on top of each other, and are pointed out", async () => {
    const { root, run } = await project({ 'far.txt': LINES, 'near.txt': 'list\n' });
    const result = await run([
      task('a', `${swap('one', 'ONE', 'far.txt')}; echo a >> near.txt`),
      task('b', swap('nine', 'NINE', 'far.txt')),
      task('c', 'echo c >> near.txt'),
      task('d', 'cp near.txt d.txt', { dependsOn: ['c'] }),
    ]);
    expect(result.verdict).toBe('verified');
    expect(read(root, 'far.txt')).toBe(LINES.replace('one', 'ONE').replace('nine', 'NINE'));
    expect([read(root, 'near.txt'), read(root, 'd.txt')]).toEqual(['list\na\nc\n', 'list\na\nc\n']);
    expect(result.findings).toContainEqual(expect.objectContaining({ code: 'outside_lane', file: 'near.txt' }));
  });

  it('a lane that would erase the work of another fails, and the work of both is kept', async () => {
    const { root, run } = await project();
    const result = await run([task('a', 'echo mine > start.txt'), task('b', 'echo no, mine > start.txt')]);
    expect(result).toMatchObject({ status: 1, applied: false, blocks: [{ code: 'lane_conflict' }] });
    expect(result.lanes.map(({ patch }) => read(root, patch))).toEqual([
      expect.stringContaining('+mine'),
      expect.stringContaining('+no, mine'),
    ]);
    expect(read(root, 'start.txt')).toBe('start\n');
  });

  it("the user's edits during the run survive, and resuming merges those in the run's own files", async () => {
    const { root, start, ended } = await project({ 'a.txt': LINES });
    const mark = marks();
    const slow = task('a', `${mark.leave('a')}; ${mark.wait('edited')}; ${swap('one', 'ONE', 'a.txt')}`);
    const running = start(...runArgs([slow, task('b', 'echo b > b.txt')]));
    await vi.waitUntil(() => mark.count('a'), 60_000);
    for (const file of ['a.txt', 'start.txt']) appendFileSync(join(root, file), 'mine\n');
    mark.put('edited');
    expect((await running.ended).json).toMatchObject({ verdict: 'blocked', applied: false });
    expect(read(root, 'a.txt')).toBe(`${LINES}mine\n`);

    expect(await ended('run', '--resume')).toMatchObject({ verdict: 'verified', applied: true });
    const merged = `${LINES.replace('one', 'ONE')}mine\n`;
    expect(['a.txt', 'b.txt', 'start.txt'].map((file) => read(root, file))).toEqual([merged, 'b\n', 'start\nmine\n']);
    expect(mark.count('a')).toBe(1);
  });

  it('browser lanes take turns', async () => {
    const { run } = await project();
    const { lanes } = await run(['a', 'b'].map((id) => task(id, `sleep 0.3; echo > ${id}.txt`, { browser: true })));
    expect(lanes[1].startedAt >= lanes[0].endedAt).toBe(true);
  });

  it('a timeout keeps the work so far, and a resumed lane starts clean', async () => {
    const { root, run, ended } = await project();
    const mark = marks();
    const late = await run([task('a', `echo a >> a.txt; ${mark.wait('go')}`)], undefined, '--timeout', '2');
    expect([late.lanes[0].attempts[0].outcome, read(root, late.patch)]).toEqual([
      'timed_out',
      expect.stringContaining('+a'),
    ]);
    mark.put('go');
    expect((await ended('run', '--resume', late.run, '--timeout', '60')).verdict).toBe('verified');
    expect(read(root, 'a.txt')).toBe('a\n');
  });
}
