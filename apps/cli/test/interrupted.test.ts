import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ENTRY, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';

/** A `finish` whose second check goes on until `go` is called. */
async function longFinish() {
  const outside = scratchFolder({ log: '' });
  const place = (name) => JSON.stringify(join(outside, name));
  const root = scratchRepo({
    '.keelson/config.jsonc': JSON.stringify({ checks: ['node quick.js', 'node slow.js'], plugins: { proof: false } }),
    'quick.js': `require('fs').appendFileSync(${place('log')}, 'quick ');`,
    'slow.js': `const fs = require('fs');
      fs.appendFileSync(${place('log')}, 'slow ');
      fs.writeFileSync(${place('started')}, '');
      setInterval(() => fs.existsSync(${place('go')}) && process.exit(), 20);
      setTimeout(() => process.exit(1), 100_000);`,
  });
  write(root, { 'new.js': 'exports.one = 1;\n' });
  const finish = spawn(process.execPath, [ENTRY, 'finish'], { cwd: root, stdio: 'ignore' });
  await vi.waitUntil(() => existsSync(join(outside, 'started')), { timeout: 60_000 });
  return { root, finish, go: () => write(outside, { go: '' }), log: () => read(outside, 'log') };
}

test('a killed finish is not called running, and its passed checks are kept', async () => {
  const { root, finish, go, log } = await longFinish();
  const verification = () =>
    keelson(root, ['status', '--json']).json.stages.find(({ name }) => name === 'Verification');
  expect(verification().status).toBe('running');
  finish.kill('SIGKILL');
  await once(finish, 'exit');
  go();

  expect(verification()).toMatchObject({ status: 'pending', notes: ['interrupted'] });
  expect(keelson(root, ['finish', '--json']).json).toMatchObject({
    closed: true,
    evidence: [{ reused: true }, { passed: true }],
  });
  expect(log()).toBe('quick slow slow ');
});

test('a second finish waits for the first, and runs no check again', async () => {
  const { root, go, log } = await longFinish();
  const second = spawn(process.execPath, [ENTRY, 'finish'], { cwd: root });
  expect(String(await once(second.stdout, 'data'))).toContain('Waiting for it');
  go();
  expect(await once(second, 'exit')).toEqual([0, null]);
  expect(log()).toBe('quick slow ');
});
