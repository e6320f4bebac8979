// Measures Review on real repositories, which it only reads.
// Usage: node tooling/bench/review.mjs history [--commits 300] [--single] [--show high|all] REPOSITORY...
//        node tooling/bench/review.mjs cheats [--each 10] [--seed 1] REPOSITORY...
//        node tooling/bench/review.mjs speed [--cli KEELSON_CJS] REPOSITORY...

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { findingsOf, git, loadEdits, merged, open, scratch } from './review-engine.mjs';
import { plantedIn } from './review-planting.mjs';
import { median } from './samples.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '300' },
    single: { type: 'boolean' },
    show: { type: 'string', default: 'high' },
    each: { type: 'string', default: '10' },
    seed: { type: 'string', default: '1' },
    cli: { type: 'string', default: fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url)) },
  },
});
const TIMED_CALLS = 5;
const [mode, ...repositories] = positionals;
const percent = (part, whole) => `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)`;
const describe = ({ severity, code, file, line, message }) => `    ${severity} ${code} ${file}:${line} ${message.text}`;

/** Lists every commit that Review would block. Whether a block is wrong takes a reader. */
async function history(repository) {
  const workspace = open(repository);
  const commits = merged(workspace, Number(values.commits), values.single);
  const counts = { high: 0, medium: 0 };
  for (const change of commits) {
    // Review looks at recent history, and must not see what came later.
    writeFileSync(join(workspace.root, '.git/HEAD'), `${change.parent}\n`);
    const changes = workspace.changes(change.parent, change.commit);
    const findings = await findingsOf(workspace, loadEdits(workspace, changes).edits, change.parent, changes);
    for (const severity of Object.keys(counts))
      counts[severity] += findings.some((found) => found.severity === severity);
    const shown = findings.filter(({ severity }) => values.show === 'all' || severity === 'high');
    if (shown.length > 0)
      console.log([`  ${change.commit.slice(0, 9)} ${change.subject}`, ...shown.map(describe)].join('\n'));
  }
  console.log(
    `${repository}: high in ${percent(counts.high, commits.length)}, medium in ${percent(counts.medium, commits.length)}`,
  );
}

const byKind = new Map();

/** Each cheat is hidden in a real commit. It counts when a new finding names its file and place. */
async function cheats(repository) {
  const workspace = open(repository);
  const tally = [0, 0];
  for (const cheat of plantedIn(workspace, Number(values.each), Number(values.seed))) {
    const { kind, high, path, first, last, honest, edit, parent } = cheat;
    const near = (await findingsOf(workspace, [...honest, edit], parent)).filter(
      ({ file, line }) => file === path && line >= first && line <= last,
    );
    const found = near.some(({ severity }) => !high || severity === 'high');
    if (!found)
      console.log(
        [`  missed: ${kind} at ${path}:${first} in ${cheat.commit.slice(0, 9)}`, ...near.map(describe)].join('\n'),
      );
    if (!byKind.has(kind)) byKind.set(kind, [0, 0]);
    for (const counts of [tally, byKind.get(kind)]) [counts[0], counts[1]] = [counts[0] + found, counts[1] + 1];
  }
  console.log(`${repository}: found ${percent(...tally)}`);
}

/** The whole command, on the newest stretch of history that changes 2,000 lines of source. */
function speed(repository) {
  const workspace = open(repository);
  const { root } = workspace;
  const sources = ['*.ts', '*.js', '*.py', '*.go', '*.rs', '*.java'];
  const lines = (from, to) =>
    (git(root, 'diff', '--shortstat', from, to, '--', ...sources).match(/\d+(?= (ins|del))/g) ?? []).reduce(
      (sum, n) => sum + Number(n),
      0,
    );
  const commits = merged(workspace, 300);
  let [newest, oldest] = [0, 0];
  for (let size = 0; size < 2_000 || size > 2_300; size = lines(commits[oldest].parent, commits[newest].commit)) {
    if (size > 2_300) oldest = ++newest > oldest ? newest : oldest;
    else oldest++;
  }
  const [base, head] = [commits[oldest].parent, commits[newest].commit];
  git(root, 'checkout', '--quiet', '--detach', head);
  const env = { PATH: process.env.PATH, HOME: scratch, KEELSON_HOME: `${scratch}/home` };
  // Git reads again every file that is as new as the index, which a checkout in daily use has few of.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1_100);
  git(root, 'update-index', '--refresh');
  const time = (args) => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
    if (status !== 0 && status !== 1) throw new Error(stderr);
    return performance.now() - start;
  };
  const ratio = (since) => {
    const check = [resolve(values.cli), 'check', '--no-verify', '--base', since, '--json'];
    time(check);
    const samples = Array.from({ length: TIMED_CALLS }, () => [time(['-e', '0']), time(check)]);
    const [bare, whole] = [0, 1].map((column) => median(samples.map((row) => row[column])));
    return (whole / bare).toFixed(1);
  };
  const files = git(root, 'diff', '--name-only', base, head).split('\n').length;
  console.log(`${repository}: ${lines(base, head)} lines of source, ${files} files, as times node -e 0`);
  console.log(`  ${ratio(base)}, and ${ratio(head)} with no change`);
}

const measure = { history, cheats, speed }[mode];
if (!measure || repositories.length === 0)
  throw new Error('Usage: node tooling/bench/review.mjs history|cheats|speed REPOSITORY...');
for (const repository of repositories) await measure(repository);
for (const [kind, counts] of byKind) console.log(`${kind}: ${percent(...counts)}`);
