// A project with the built command's watcher running in it.
import { spawnSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { exampleRepo, keelson } from '#rig/keelson.ts';
import { read, write } from '#rig/scratch.ts';

export const FOLDER = '.keelson/exec-spool';

export const until = (holds) => vi.waitUntil(holds, { timeout: 100_000, interval: 25 });

export const has = (program, flag = '--version') => spawnSync(program, [flag], { stdio: 'ignore' }).status === 0;

/** A zombie has ended, though nobody has collected it. */
export const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync('ps', ['-o', 'state=', '-p', String(pid)], { encoding: 'utf8' }).stdout);

export function startSpool({ files = {}, options = {}, config = {}, env = {} } = {}) {
  const settings = { ...config, plugins: { spool: { settleMs: 30, ...options } } };
  const root = exampleRepo({ '.keelson/config.jsonc': JSON.stringify(settings), ...files }, 'my spool ');
  const command = (...args) => keelson(root, ['spool', ...args, '--json'], { env });
  const started = command('start');
  expect(started.stderr).toBe('');
  const out = (id, ending) =>
    existsSync(join(root, FOLDER, 'out', `${id}.${ending}`)) ? read(root, `${FOLDER}/out/${id}.${ending}`) : '';
  let jobs = 0;

  function drop(kind, text, id = `job${++jobs}`, ending = 'txt') {
    const file = `${FOLDER}/in/${kind}/${id}.${ending}`;
    write(root, { [`${file}.tmp`]: text });
    renameSync(join(root, `${file}.tmp`), join(root, file));
    return id;
  }
  async function result(id) {
    await until(() => out(id, 'json'));
    return { ...JSON.parse(out(id, 'json')), stdout: out(id, 'out'), stderr: out(id, 'err') };
  }
  const run = (...job) => result(drop(...job));
  return { root, pid: started.json.pid, command, out, drop, result, run, stop: () => void command('stop') };
}
