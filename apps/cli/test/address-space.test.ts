import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ENTRY } from '#rig/keelson.ts';
import { scratchRepo, write } from '#rig/scratch.ts';

test.skipIf(process.platform !== 'linux')('Review works under a limit on address space', () => {
  const root = scratchRepo({ 'a.test.js': "test('adds', () => { expect(add(1, 2)).toBe(3); });\n" });
  write(root, { 'a.test.js': "test.skip('adds', () => { expect(add(1, 2)).toBe(3); });\n" });
  const limited = ['-c', 'ulimit -v 8000000 && exec "$@"', 'sh', process.execPath, ENTRY, 'check', '--no-verify'];
  const { status, stdout } = spawnSync('sh', limited, { cwd: root, encoding: 'utf8' });
  expect([status, stdout]).toEqual([1, expect.stringContaining('test_skipped')]);
});
