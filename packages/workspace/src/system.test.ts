import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { decodeText } from './decode.ts';
import { editable } from './editable.ts';
import { identityOf, isAlive } from './processes.ts';
import { programOnPath } from './programs.ts';

const SAVERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

test('text reads the same however it was saved, and an edit keeps the encoding', () => {
  const texts = fc.string({ unit: 'grapheme' });
  const keeps = (save, text, edited) => {
    expect(decodeText(save(text))).toBe(text);
    expect(editable(save(text)).encode(edited)).toEqual(save(edited));
  };
  fc.assert(fc.property(fc.constantFrom(...SAVERS), texts, texts, keeps), { seed: 1 });
});

test('an older code page survives an edit, and what is no text cannot be edited', () => {
  const { text, encode } = editable(Buffer.from([0x63, 0xe9, 0x80]));
  expect([...encode(`${text}!`)]).toEqual([0x63, 0xe9, 0x80, 0x21]);
  expect(editable(Buffer.from([1, 0, 2]))).toBeUndefined();
});

test.skipIf(process.platform === 'win32')('a program is the first that can run, and never in a relative folder', () => {
  const root = scratchFolder({ 'plain/tool': '', 'near/tool': '', 'bin/tool': '' });
  for (const folder of ['near', 'bin']) chmodSync(join(root, folder, 'tool'), 0o755);
  const PATH = [join(root, 'plain'), relative('.', join(root, 'near')), join(root, 'bin/')].join(delimiter);
  expect([programOnPath('tool', { PATH }), programOnPath('sh', {})]).toEqual([join(root, 'bin/tool'), undefined]);
});

test('a process lives until it ends, and is not a later one with its id', async () => {
  const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' });
  const identity = identityOf(child.pid);
  const lives = () => [identity, { pid: child.pid }, { pid: child.pid, started: '1' }].map(isAlive);
  const before = lives();
  child.kill();
  await once(child, 'exit');
  expect([before, lives()]).toEqual([
    [true, true, false],
    [false, false, false],
  ]);
});
