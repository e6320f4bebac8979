// Intake and the inventory through the built command, and in the real Claude Code.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeBin } from '#rig/claude.ts';
import { CHECKOUT, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, write } from '#rig/scratch.ts';
import { claude } from './real-hosts.ts';

test.each(['zh', 'ja', 'ko'])('the bundle reads %s as the source does, in its first requests too', (language) => {
  const script = { zh: /^[^ぁ-ヶ]*[一-龥][^ぁ-ヶ]*$/, ja: /[ぁ-ヶ]/, ko: /[가-힣]/ }[language];
  const lines = readFileSync(join(CHECKOUT, 'plugins/intake/test/requests-5.txt'), 'utf8')
    .match(/^[FSR] .*/gm)
    .filter((line) => script.test(line))
    .reverse();
  const input = lines.map((line) => JSON.stringify(line.slice(2))).join('\n');
  const results = keelson(scratchFolder({}), ['classify', '--batch'], { input }).stdout.trim().split('\n');
  expect(results.map((result, at) => JSON.parse(result).path[0].toUpperCase() + lines[at].slice(1))).toEqual(lines);
});

function logOf(root) {
  const { run } = JSON.parse(keelson(root, ['status', '--json']).stdout);
  const { file } = JSON.parse(keelson(root, ['log', run, '--verify', '--json']).stdout);
  return read(root, file);
}

test.skipIf(!claudeBin)('a real run records the dependency bands, and a script that went missing', async () => {
  const root = claude.project();
  const manifest = JSON.parse(read(root, 'package.json'));
  write(root, {
    'package.json': JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, lint: 'node -e 0' } }),
    '.cursor/mcp.json': JSON.stringify({ mcpServers: { tickets: { command: 'no-such-program' } } }),
  });
  await claude.drive(root, 'Format package.json', [
    claude.read(root, 'package.json'),
    claude.write(root, 'package.json', JSON.stringify(manifest, null, 2)),
    claude.shell('keelson finish'),
    { text: 'Done.' },
  ]);
  const log = logOf(root);
  expect(log).toContain('"name":"mcp:tickets","score":20,"band":"blocked_for_execution"');
  expect(log).toMatch(/capability_removed.*lint/);
});
