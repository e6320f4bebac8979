// Measures `keelson classify` through the built command, on real prompts and on labelled requests.
// Usage: node tooling/bench/intake.mjs DATA_FOLDER [LABELLED_FILE]...
// The prompts are from entireio/cli (MIT). A labelled file has lines like those of plugins/intake/test.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median, parseLines } from './samples.mjs';

const [data, ...labelled] = process.argv.slice(2);
if (!data) throw new Error('Usage: node tooling/bench/intake.mjs DATA_FOLDER [LABELLED_FILE]...');

const ROUNDS = 15;
const cli = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME: cwd, USERPROFILE: cwd };
const node = (args, input = '') =>
  execFileSync(process.execPath, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
const classify = (texts) =>
  parseLines(node([cli, 'classify', '--batch'], texts.map((text) => JSON.stringify(text)).join('\n')));
const share = (items, holds) => `${items.filter(holds).length} of ${items.length}`;

const turns = parseLines(readFileSync(join(data, 'developer-prompts.jsonl'), 'utf8'));
const results = classify(turns.map(({ prompt }) => prompt));
for (const edited of [false, true]) {
  const own = results.filter((_, at) => turns[at].files_edited > 0 === edited);
  const [fast, regulated] = ['fast_path', 'regulated_path'].map((wanted) => share(own, ({ path }) => path === wanted));
  console.log(`turns that changed ${edited ? 'files' : 'nothing'}: fast ${fast}, regulated ${regulated}`);
}

for (const file of labelled) {
  const lines = readFileSync(file, 'utf8').match(/^[FSR] .*/gm);
  const cases = classify(lines.map((line) => line.slice(2).replaceAll('\\n', '\n'))).map(({ path, language }, at) => ({
    language,
    label: lines[at][0],
    isRight: path[0].toUpperCase() === lines[at][0],
  }));
  const right = ['en', 'zh', 'ja', 'ko'].map(
    (tag) =>
      `${tag} ${share(
        cases.filter(({ language }) => language === tag),
        ({ isRight }) => isRight,
      )}`,
  );
  const missed = share(
    cases.filter(({ label }) => label === 'R'),
    ({ isRight }) => !isRight,
  );
  console.log(`${file}: ${right.join(', ')}; regulated missed ${missed}`);
}

const prompts = ['', 'Make the sidebar collapsible', '把侧边栏改成可折叠的'];
const calls = [['-e', '0'], ...prompts.map((prompt) => [cli, 'classify', prompt])];
const times = calls.map(() => []);
for (let round = 0; round < ROUNDS; round++) {
  calls.forEach((args, at) => {
    const start = performance.now();
    node(args);
    times[at].push(performance.now() - start);
  });
}
const [bare, ...medians] = times.map(median);
for (const [at, time] of medians.entries())
  console.log(`classify "${prompts[at]}": ${(time / bare).toFixed(1)}x node -e 0`);
