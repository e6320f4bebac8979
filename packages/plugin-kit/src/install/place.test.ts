import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, scratchFolder, write } from '#rig/scratch.ts';
import { skillText } from './formats.ts';
import { sealOf } from './ownership.ts';
import { placeAsset } from './place.ts';

const AGENT = { kind: 'agent', name: 'auditor', description: 'Audits:\nlicences', body: 'Read them.' };

function setUp() {
  const root = scratchFolder();
  const assetFiles = (asset) => [{ path: join(root, `${asset.name}.md`), text: skillText(asset) }];
  const hosts = async () => [{ name: 'x', installer: async () => ({ assetFiles }) }, { name: 'bare' }];
  const place = async (asset, options) => {
    const placed = await placeAsset({ hosts, project: { root }, env: {} }, asset, {
      owner: 'me',
      hosts: ['x', 'bare'],
      ...options,
    });
    return placed.map(({ status }) => status).join();
  };
  return { root, place };
}

test('an asset is replaced only by its owner, and only while nobody has edited it', async () => {
  const { root, place } = setUp();
  const newer = { ...AGENT, body: 'Read them all.' };
  expect([await place(AGENT, { dryRun: true }), await place(AGENT), await place(AGENT)]).toEqual([
    'created',
    'created',
    'unchanged',
  ]);
  expect(read(root, 'auditor.md')).toContain('description: "Audits: licences"');
  expect(await place(newer, { owner: 'other' })).toBe('taken');

  write(root, { 'auditor.md': `\uFEFF${read(root, 'auditor.md').replaceAll('\n', '\r\n')}` });
  expect(await place(newer)).toBe('updated');
  write(root, { 'auditor.md': `${read(root, 'auditor.md')}Mine.\n` });
  expect([await place(AGENT), sealOf(read(root, 'auditor.md'))]).toEqual(['taken', { owner: 'me', intact: false }]);
});

test('a name cannot lead out of its folder', async () => {
  await expect(setUp().place({ ...AGENT, name: '../x' })).rejects.toThrow('cannot name a file');
});
