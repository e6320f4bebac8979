// Times `stats` over many runs, against `node -e 0` in the same run: node tooling/bench/stats.mjs [RUNS]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../scripts/tools.mjs';
import { median } from './samples.mjs';

const count = Number(process.argv[2] ?? 10_000);
const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
const project = join(scratch, 'project');

function timed(...args) {
  const started = performance.now();
  execFileSync(process.execPath, args, { cwd: project, env: { PATH: process.env.PATH, HOME: scratch } });
  return performance.now() - started;
}
const keelson = (...args) => timed(join(ROOT, 'apps/cli/dist/keelson.cjs'), ...args);

try {
  cpSync(join(ROOT, 'examples/project'), project, { recursive: true });
  keelson(
    'run',
    'Fix split()',
    '--exec',
    `node ${JSON.stringify(join(ROOT, 'examples/worker.mjs'))}`,
    '--check',
    'node --test',
  );
  const runs = join(project, '.keelson/state/default/runs');
  const log = readFileSync(join(runs, readdirSync(runs)[0], 'log.jsonl'));
  for (let made = 1; made < count; made++) {
    const folder = join(runs, `20200101-${String(made).padStart(9, '0')}-copy`);
    mkdirSync(folder);
    writeFileSync(join(folder, 'log.jsonl'), log);
  }
  const first = keelson('stats');
  const rounds = Array.from({ length: 7 }, () => [timed('-e', '0'), keelson('stats'), keelson('status')]);
  const [base, again, status] = [0, 1, 2].map((at) => median(rounds.map((round) => round[at])));
  console.log(`${count} runs of ${Math.round(log.length / 1024)} KB; node -e 0 takes ${Math.round(base)} ms`);
  for (const [name, ms] of Object.entries({ 'first stats': first, stats: again, status }))
    console.log(`${name}: ${(ms / base).toFixed(1)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
