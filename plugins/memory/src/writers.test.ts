import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { findStore, startStore } from './location.ts';
import { recall } from './memory.ts';

const WRITER = `
import { writeSync } from 'node:fs';
import { memorize } from './memory.ts';
const [root, name, count] = process.argv.slice(2);
(async () => {
  for (let n = 0; n < +count; n++) {
    const { id } = await memorize({ root, warn: () => process.exit(9) }, 'entry ' + name + ' ' + n, n);
    writeSync(1, id + '\\n');
  }
  process.exit(0);
})();`;

const script = join(scratchFolder(), 'writer.cjs');
const libsql = createRequire(import.meta.url).resolve('libsql');

beforeAll(() =>
  build({
    stdin: { contents: WRITER, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    platform: 'node',
    conditions: ['keelson-source'],
    mainFields: ['module', 'main'],
    supported: { 'dynamic-import': false },
    plugins: [
      { name: 'libsql', setup: (b) => b.onResolve({ filter: /^libsql$/ }, () => ({ path: libsql, external: true })) },
    ],
    outfile: script,
  }),
);

/** The ids that a writer reported as stored. */
async function write(root, name, count, killAfter = Number.POSITIVE_INFINITY) {
  const child = spawn(process.execPath, [script, root, name, count], { stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
    if (output.split('\n').length > killAfter) child.kill('SIGKILL');
  });
  await once(child, 'close');
  return output.split('\n').slice(0, -1);
}

const stored = async (root) =>
  (await recall({ root, warn: ({ text }) => expect.fail(text) }, 'entry', 1_000_000)).map(({ id }) => id);

it('loses nothing when sixteen processes start one store at once', async () => {
  const root = scratchFolder();
  const written = await Promise.all(Array.from({ length: 16 }, (_, writer) => write(root, `w${writer}`, 10)));
  expect(written.flat()).toHaveLength(160);
  expect((await stored(root)).sort()).toEqual(written.flat().sort());
});

it('keeps all that a killed process had reported as stored', async () => {
  const root = scratchFolder();
  const written = [...(await write(root, 'first', 1e6, 20)), ...(await write(root, 'second', 1e6, 20))];
  expect(written.length).toBeGreaterThanOrEqual(40);
  const kept = new Set(await stored(root));
  expect(written.filter((id) => !kept.has(id))).toEqual([]);
});

it('leaves every memory in the one file when a process exits', async () => {
  const [root, backup] = [scratchFolder(), scratchFolder()];
  const written = await write(root, 'only', 3);
  copyFileSync(findStore(root).path, startStore(backup).path);
  expect((await stored(backup)).sort()).toEqual(written.sort());
});
