import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { reportOf } from '@keelson/contracts/kernel';
import { findDamage, rewritten } from '@keelson/contracts/log';
import { acquire } from '@keelson/workspace/lock';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { RunLog } from './run-log.ts';

const reopen = ({ folder }) => new RunLog(folder, Date.now);
const fact = (index) => ({ type: 'records', plugin: 'p', values: { [`key${index % 7}`]: `文 ${index}` } });

async function logWith(count) {
  const log = reopen({ folder: scratchFolder() });
  await log.append({ type: 'run.opened', id: 'r', host: 'h', session: 's', request: 'x', mode: 'balanced' });
  for (let index = 0; index < count; index++) await log.append(fact(index));
  return log;
}

test('a log that is rewritten keeps a sound chain, and its damage', async () => {
  const log = await logWith(6);
  const text = readFileSync(log.file, 'utf8');
  const later = (log: string) => Buffer.from(rewritten(log, (line) => line.replace(/"at":"\d{4}/, '"at":"3000')));
  expect([later(text).includes('"at":"3000'), findDamage(later(text))]).toEqual([true, findDamage(Buffer.from(text))]);
  expect(findDamage(later(text.replace('"seq":3,', '"seq":3,"forged":1,'))).line).toBe(3);
});

test('a change to any one byte is found, on its line', async () => {
  const log = await logWith(5);
  const bytes = readFileSync(log.file);
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      const changed = Buffer.from(bytes);
      changed[at] ^= flip;
      writeFileSync(log.file, changed);
      expect(reopen(log).verify().line).toBe(bytes.subarray(0, at).filter((byte) => byte === 0x0a).length + 1);
    }),
    { numRuns: 300 },
  );
});

test('a line that is dropped, or an end that is cut off, is found', async () => {
  const log = await logWith(40);
  const lines = readFileSync(log.file, 'utf8').split(/(?<=\n)/);
  writeFileSync(log.file, lines.toSpliced(9, 1).join(''));
  expect(reopen(log).verify().line).toBe(10);
  writeFileSync(log.file, lines.slice(0, 20).join(''));
  expect(reopen(log).verify().line).toBe(21);
});

test('a write that is cut off at any byte loses only itself', async () => {
  const log = await logWith(3);
  const bytes = readFileSync(log.file);
  const lastLine = bytes.lastIndexOf(0x0a, -2) + 1;
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: lastLine + 1, max: bytes.length - 1 }), async (cut) => {
      writeFileSync(log.file, bytes.subarray(0, cut));
      await reopen(log).append(fact(9));
      expect(reopen(log).verify()).toEqual({ entries: 4 });
      expect(readFileSync(join(log.folder, 'log.torn')).includes(bytes.subarray(lastLine, cut))).toBe(true);
    }),
    { numRuns: 30 },
  );
});

test('the snapshot is only a cache: missing or damaged, the state is the same', async () => {
  const log = await logWith(75);
  const snapshot = join(log.folder, 'snapshot.json');
  const { state } = reopen(log);
  writeFileSync(snapshot, readFileSync(snapshot).subarray(0, 50));
  expect(reopen(log).state).toEqual(state);
  rmSync(snapshot);
  expect(reopen(log).state).toEqual(state);
});

test('a transaction that throws leaves nothing, on disk or in memory', async () => {
  const log = await logWith(0);
  await expect(log.transact(() => log.append(fact(1)).then(() => Promise.reject(new Error('no'))))).rejects.toThrow(
    'no',
  );
  expect([log.state.records, log.entries().length]).toEqual([{}, 1]);
});

test('a log of a later format says to update', async () => {
  const log = await logWith(0);
  writeFileSync(log.file, readFileSync(log.file, 'utf8').replace('"v":2', '"v":3'));
  expect(() => reopen(log).state).toThrow('Update Keelson');
});

test('a stored log of format 1 opens whole, and goes on in the present format', async () => {
  const folder = scratchFolder();
  cpSync(fileURLToPath(new URL('../test/log-v1.jsonl', import.meta.url)), join(folder, 'log.jsonl'));
  const log = reopen({ folder });
  await log.append(fact(1));
  expect(log.verify()).toEqual({ entries: log.entries().length });
  expect(reportOf(log.state)).toMatchObject({
    verdict: 'verified',
    evidence: [{ command: 'npm test', counts: { passed: 3 } }],
  });
});

test('the lock admits one holder at a time', async () => {
  const folder = join(scratchFolder(), 'lock');
  const inside = [];
  await Promise.all(
    Array.from({ length: 10 }, async (_, index) => {
      const lock = await acquire(folder);
      inside.push(index);
      await new Promise((resume) => setTimeout(resume, 2));
      inside.push(index);
      lock.release();
    }),
  );
  expect(inside.filter((_, at) => at % 2)).toEqual(inside.filter((_, at) => at % 2 === 0));
});

test.for([
  ['has died', (parts) => parts.with(2, spawnSync(process.execPath, ['-e', '0']).pid)],
  ['is stuck', (parts) => parts.with(1, Date.now() - 60_000)],
])('a holder that %s loses the lock', async ([, change]) => {
  const folder = join(scratchFolder(), 'lock');
  await acquire(folder);
  const [holder] = readdirSync(folder);
  const gone = change(holder.split('-')).join('-');
  renameSync(join(folder, holder), join(folder, gone));
  expect((await acquire(folder)).held()).toBe(true);
  expect(readdirSync(folder)).not.toContain(gone);
});

test.for(['keelson.dev/intentPacket/v1', 'keelson.dev/intentPacket/v2', 'example.com/intentPacket/v1'])(
  'a packet %s is read back as it was given',
  async (type) => {
    const log = await logWith(0);
    const usual = { type, stage: 'Critical', producer: 'p', origin: 'derived', status: 'present', data: { type: 1 } };
    const packets = [usual, { ...usual, origin: 'observed', status: 'not_required' }];
    await log.append(...packets.map((packet) => ({ type: 'packet', packet })));
    expect(reopen(log).entries().slice(1)).toMatchObject(packets.map((packet) => ({ type: 'packet', packet })));
  },
);
