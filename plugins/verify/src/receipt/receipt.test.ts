import { createPublicKey, generateKeyPairSync, verify } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { ADD, BROKEN_ADD, CALCULATOR, project } from '../../test/projects.ts';
import { envelopeSchema, open, seal } from './envelope.ts';

const CHANGE = { 'add.js': `// Adds.\n${ADD}` };

async function signed(changes = CHANGE) {
  const harness = project();
  const file = join(scratchFolder(), 'receipt.json');
  harness.write(changes);
  await harness.call('check', { receipt: file });
  const problem = async (input = {}, by = harness) =>
    ((await by.call('receipt verify', { file, ...input })).output as { problem?: string }).problem;
  return { harness, file, problem };
}

test('a receipt holds for the files and for their commit, and for no other', async () => {
  const { harness, problem } = await signed();
  expect(await problem()).toBeUndefined();
  expect(await problem({ commit: 'HEAD' })).toBe('other_tree');
  harness.git('commit', '-qam', 'Comment');
  harness.write({ 'stray.txt': '' });
  expect(await problem({ commit: 'HEAD' })).toBeUndefined();
  expect(await problem()).toBe('other_tree');
});

test('anyone can check it in another checkout, given the public key and nothing else', async () => {
  const { harness, file, problem } = await signed();
  const stranger = project({ files: { ...CALCULATOR, ...CHANGE } });
  const key = join(scratchFolder(), 'signer.pem');
  writeFileSync(key, (await harness.call('receipt key')).text());
  expect(await problem({}, stranger)).toBe('unknown_signer');
  expect(await problem({ key: [key], commit: 'HEAD' }, stranger)).toBeUndefined();

  // By the DSSE and in-toto specifications alone.
  const { payloadType, payload, signatures } = JSON.parse(readFileSync(file, 'utf8'));
  const body = Buffer.from(payload, 'base64');
  const message = Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${body.length} ${body}`);
  expect(payloadType).toBe('application/vnd.in-toto+json');
  expect(verify(null, message, createPublicKey(readFileSync(key)), Buffer.from(signatures[0].sig, 'base64'))).toBe(
    true,
  );
  expect(JSON.parse(body.toString())).toMatchObject({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [{ digest: { gitTree: stranger.git('rev-parse', 'HEAD^{tree}').trim() } }],
    predicate: { verdict: 'verified', evidence: [{ counts: { passed: 1 } }], intent: { request: expect.any(String) } },
  });
  if (process.platform !== 'win32')
    expect(statSync(join(harness.project.home, 'keys/signing.pem')).mode & 0o077).toBe(0);
});

test('the receipt of a failed run says so, and cannot be edited into a pass', async () => {
  const { file, problem } = await signed({ 'add.js': BROKEN_ADD });
  expect(await problem()).toBe('not_verified');
  const envelope = JSON.parse(readFileSync(file, 'utf8'));
  const forged = Buffer.from(envelope.payload, 'base64').toString().replaceAll('"failed"', '"verified"');
  writeFileSync(file, JSON.stringify({ ...envelope, payload: Buffer.from(forged).toString('base64') }));
  expect(await problem()).toBe('bad_signature');
});

test('a receipt may be kept in the tree that it signs, and saved with a BOM and CRLF', async () => {
  const { harness, problem } = await signed();
  const file = join(harness.project.root, 'receipt.json');
  await harness.call('receipt export', { out: file });
  writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(await problem({ file })).toBeUndefined();
});

test('no change of one character goes unnoticed', () => {
  const { privateKey } = generateKeyPairSync('ed25519');
  const text = JSON.stringify(seal({ claim: 'x' }, privateKey));
  const holds = (json: string) => {
    try {
      return open(envelopeSchema().parse(JSON.parse(json)), [privateKey]).status === 'signed';
    } catch {
      return false;
    }
  };
  expect(holds(text)).toBe(true);
  const edits = fc.tuple(fc.nat(text.length - 1), fc.constantFrom(...'ABQgw09+/-_= '));
  fc.assert(
    fc.property(
      edits,
      ([at, letter]) => text[at] === letter || !holds(text.slice(0, at) + letter + text.slice(at + 1)),
    ),
    { numRuns: 1_000 },
  );
});

test('a run stands without a receipt when no key can be made', async () => {
  const harness = project();
  writeFileSync(harness.project.home, 'a file where the folder should be');
  harness.write(CHANGE);
  expect((await harness.call('check')).output).toMatchObject({
    verdict: 'verified',
    degraded: false,
    receipt: undefined,
  });
  await expect(harness.call('receipt export')).rejects.toThrow(/No signing key could be made/);
});

test('the first prompt makes the key, so that a sandboxed `finish` only has to read it', async () => {
  const harness = project();
  await harness.play([{ prompt: 'Hello' }]);
  expect(readFileSync(join(harness.project.home, 'keys/signing.pem'), 'utf8')).toContain('PRIVATE KEY');
});

test('bad input names the file and the cause', async () => {
  const harness = project();
  const folder = scratchFolder({ 'text.json': 'hello', 'other.json': '{"payload":1}' });
  const check = (name: string) => harness.call('receipt verify', { file: join(folder, name) });
  await expect(check('gone.json')).rejects.toThrow(/gone.json cannot be read/);
  await expect(check('text.json')).rejects.toThrow(/text.json is not a Keelson receipt \(not valid JSON/);
  await expect(check('other.json')).rejects.toThrow(/other.json is not a Keelson receipt \(payloadType/);
  await expect(harness.call('receipt export')).rejects.toThrow(/keelson check/);
});
