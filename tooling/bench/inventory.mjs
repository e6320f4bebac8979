// Times `keelson inventory` with 2,000 capabilities installed, against `node -e 0` in the same rounds.
// Usage: node tooling/bench/inventory.mjs DATA_FOLDER [KEELSON_CJS]
// The definitions are from wshobson/agents (MIT).
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median, parseLines } from './samples.mjs';

const [data, cli = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url))] = process.argv.slice(2);
if (!data) throw new Error('Usage: node tooling/bench/inventory.mjs DATA_FOLDER [KEELSON_CJS]');

const INSTALLED = 2_000;
const ROUNDS = 15;

const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const definitions = parseLines(readFileSync(join(data, 'capabilities.jsonl'), 'utf8')).filter((row) => row.frontmatter);

const FOLDERS = {
  'in the home folder': ({ home }) => join(home, '.claude'),
  'in the project': ({ cwd }) => join(cwd, '.claude'),
  'in 100 plugins': ({ home }, at) => join(home, `.claude/plugins/cache/market/plugin-${at % 100}/1.0.0`),
};

for (const [where, folderOf] of Object.entries(FOLDERS)) {
  const [cwd, home] = ['project-', 'home-'].map((prefix) => mkdtempSync(join(scratch, prefix)));
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  execFileSync('git', ['init', '-q'], { cwd, env });
  for (let at = 0; at < INSTALLED; at++) {
    const { kind, frontmatter, body_chars } = definitions[at % definitions.length];
    const path = join(folderOf({ cwd, home }, at), kind === 'skill' ? `skills/${at}/SKILL.md` : `${kind}s/${at}.md`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `---\n${frontmatter.replace(/^name: .*/m, `$&-${at}`)}\n---\n${'x'.repeat(body_chars)}`);
  }
  const node = (args) => execFileSync(process.execPath, args, { cwd, env, maxBuffer: 2 ** 30 });
  const inventory = [resolve(cli), 'inventory', '--json'];
  const found = JSON.parse(node(inventory)).capabilities.filter(({ bytes }) => bytes).length;
  if (found !== INSTALLED) throw new Error(`${found} of ${INSTALLED} were found ${where}`);

  const calls = [['-e', '0'], [...inventory, '--refresh'], inventory];
  const times = calls.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    calls.forEach((args, at) => {
      const start = performance.now();
      node(args);
      times[at].push(performance.now() - start);
    });
  }
  const [bare, cold, cached] = times.map(median);
  const shown = (time) => `${time.toFixed(0)} ms (${(time / bare).toFixed(1)}x)`;
  console.log(`${where}: node -e 0 ${bare.toFixed(0)} ms, cold ${shown(cold)}, cached ${shown(cached)}`);
}
