import { spawn } from 'node:child_process';
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startKeelson } from '#rig/keelson.ts';
import { read, write } from '#rig/scratch.ts';
import { FOLDER, isRunning, startSpool, until } from '../../test/spool.ts';

function started(setup = {}) {
  const spool = startSpool(setup);
  onTestFinished(spool.stop);
  return spool;
}

test('200 jobs dropped at once each run exactly once', async () => {
  const { root, result } = started();
  const ids = Array.from({ length: 200 }, (_, index) => String(index + 1));
  write(
    root,
    Object.fromEntries(ids.map((id) => [`${FOLDER}/in/bash/${id}.sh`, `echo ${id} >> runs.log; echo ${id}`])),
  );
  for (const id of ids) expect(await result(id)).toMatchObject({ exitCode: 0, stdout: `${id}\n` });
  expect(read(root, 'runs.log').trim().split('\n').sort()).toEqual(ids.toSorted());
  expect(readdirSync(join(root, FOLDER, 'in/bash'))).toEqual([]);
});

test('after kill -9, a restart ends the orphans, runs the queue and repeats nothing', async () => {
  const spool = started({ options: { slots: 1 } });
  spool.drop('bash', 'echo $$ >> runs.log; echo $$; sleep 600', '1');
  const orphan = (await until(() => spool.out(1, 'out'))).trim();
  // By its answer, the watcher has recorded the first job's process.
  await spool.run('status', '1');
  spool.drop('bash', 'echo queued', '2');
  process.kill(spool.pid, 'SIGKILL');
  await until(() => !isRunning(spool.pid));

  const starts = await Promise.all([1, 2, 3].map(() => startKeelson(spool.root, ['spool', 'start', '--json']).ended));
  expect(new Set(starts.map(({ json }) => json.pid)).size).toBe(1);
  expect(await spool.result(1)).toMatchObject({ error: 'interrupted', stdout: `${orphan}\n` });
  expect((await spool.result(2)).stdout).toBe('queued\n');
  expect([isRunning(orphan), read(spool.root, 'runs.log')]).toEqual([false, `${orphan}\n`]);
});

test('the heartbeat goes on, and one older than 30 s means dead', async () => {
  const spool = started();
  const beat = `${FOLDER}/.watcher.heartbeat`;
  const first = read(spool.root, beat);
  await until(() => read(spool.root, beat) !== first);
  process.kill(spool.pid, 'SIGSTOP');
  const past = new Date(Date.now() - 31_000);
  utimesSync(join(spool.root, beat), past, past);
  expect(spool.command('status')).toMatchObject({ status: 1, json: { state: 'dead' } });
  expect(spool.command('restart').json.state).toBe('running');
  expect(isRunning(spool.pid)).toBe(false);
});

test('stopping ends servers that jobs left, but not a process that was given a recorded id', async () => {
  const spool = started();
  const server = (await spool.run('bash', 'sleep 600 & echo $!')).stdout.trim();
  expect(isRunning(server)).toBe(true);
  const watcher = JSON.parse(read(spool.root, '.keelson/state/spool/watcher.json'));
  spool.stop();
  await until(() => !isRunning(server) && !isRunning(spool.pid));

  const stranger = spawn('sleep', ['600'], { detached: true });
  onTestFinished(() => void stranger.kill());
  const families = JSON.parse(read(spool.root, '.keelson/state/spool/families.json'));
  write(spool.root, {
    '.keelson/state/spool/watcher.json': JSON.stringify({ ...watcher, pid: stranger.pid, started: '1' }),
    '.keelson/state/spool/families.json': JSON.stringify({
      ...families,
      leaders: [{ job: '1', pid: stranger.pid, started: '1' }],
    }),
  });
  expect(spool.command('restart').json.state).toBe('running');
  expect(isRunning(stranger.pid)).toBe(true);
});
