// Times a cold build, an update after one edit, and a query, on copies of a real repository. Build the command first.
// node graph-speed.mjs REPOSITORY [--files 5000] [--rounds 11] [--rival CODEGRAPH] [--tenfold]
// CODEGRAPH is the `codegraph` command of @colbymchenry/codegraph. The repository is only read.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { ...text, default: '5000' },
    rounds: { ...text, default: '11' },
    rival: text,
    tenfold: { type: 'boolean' },
  },
});
if (!positionals[0])
  throw new Error('Usage: node graph-speed.mjs REPOSITORY [--files N] [--rounds N] [--rival CODEGRAPH] [--tenfold]');
const keelson = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'graph-speed-'));
const env = { PATH: process.env.PATH, HOME: join(scratch, 'home'), DO_NOT_TRACK: '1', CODEGRAPH_TELEMETRY: '0' };
const git = (cwd, ...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });

/** The repository with its history, and beside it copies of its files until there are `count`. */
function projectOf(count) {
  const root = join(scratch, `project-${count}`);
  git(scratch, 'clone', '-q', '--shared', resolve(positionals[0]), root);
  const entries = git(root, 'ls-files', '-z', '--stage').split('\0').filter(Boolean);
  const copies = Array.from({ length: Math.max(0, count - entries.length) }, (_, at) =>
    entries[at % entries.length].replace('\t', `\tcopy${Math.floor(at / entries.length)}/`),
  );
  execFileSync('git', ['update-index', '-z', '--index-info'], {
    cwd: root,
    env,
    input: copies.map((each) => `${each}\0`).join(''),
  });
  git(root, 'checkout-index', '-afu');
  git(
    root,
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@example.com',
    'commit',
    '-q',
    '--allow-empty',
    '-m',
    'Grow',
  );
  return root;
}

/** Wall and CPU time in milliseconds. The shell's `times` counts every thread and child. */
function timed(cwd, ...command) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync('bash', ['-c', '"$@" >/dev/null && times', 'bench', ...command], {
    cwd,
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  const parts = [...stdout.split('\n')[1].matchAll(/(\d+)m([\d.]+)s/g)];
  return {
    wall: performance.now() - start,
    cpu: parts.reduce((sum, [, minutes, seconds]) => sum + 60_000 * minutes + 1000 * seconds, 0),
  };
}

const seconds = ({ wall, cpu }) => `${(wall / 1000).toFixed(1)} s (CPU ${(cpu / 1000).toFixed(1)} s)`;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function measure(count) {
  const root = projectOf(count);
  const [probe, peak] = [join(scratch, 'peak.cjs'), join(scratch, 'peak')];
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peak)}, '' + process.resourceUsage().maxRSS))`,
  );
  const cold = timed(root, 'node', '-r', probe, keelson, 'graph', 'build');
  console.log(`${count} files\n  cold build: ${seconds(cold)}, ${Math.round(readFileSync(peak, 'utf8') / 1024)} MB`);

  const sources = git(root, 'ls-files', '*.ts', '*.js', '*.py', '*.go')
    .split('\n')
    .filter((path) => /src\//.test(path));
  const edited = join(root, sources[sources.length >> 1]);
  const steps = {
    'node -e 0': () => timed(root, 'node', '-e', '0'),
    update(round) {
      appendFileSync(edited, /\.[jt]s$/.test(edited) ? `\nexport function probe${round}() {}\n` : '\n');
      return timed(root, 'node', keelson, 'graph', 'build');
    },
    query: () => timed(root, 'node', keelson, 'graph', 'query', 'parse the request headers and retry on a timeout'),
  };
  const times = Object.fromEntries(Object.keys(steps).map((name) => [name, []]));
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [name, step] of Object.entries(steps)) times[name].push(step(round));
  }
  const middle = (name, kind) => median(times[name].map((time) => time[kind]));
  for (const name of Object.keys(steps)) {
    const ratio = (kind) => (middle(name, kind) / middle('node -e 0', kind)).toFixed(1);
    console.log(`  ${name}: ${middle(name, 'wall').toFixed(0)} ms, ${ratio('wall')} times (CPU ${ratio('cpu')} times)`);
  }
  return root;
}

try {
  mkdirSync(env.HOME);
  const root = measure(Number(values.files));
  if (values.rival) console.log(`  codegraph init: ${seconds(timed(root, resolve(values.rival), 'init'))}`);
  if (values.tenfold) measure(10 * Number(values.files));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
