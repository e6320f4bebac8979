// Measures discovery on checkouts of real repositories, which it only reads.
// Usage: node tooling/bench/checks-found.mjs DATA_FOLDER [--show]
// The folder holds one checkout for each repository, and `labels.json`:
//   {"NAME": {"checks": ["a pattern for each check in its CI"], "allowed": ["patterns for its other declared checks"]}}
// A pattern is a regular expression, tried on a found command and on the programs that it comes down to.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { median } from './samples.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });
const data = resolve(positionals[0] ?? '.');
const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
buildSync({
  stdin: {
    contents: `export { discover } from './discover/discover.ts'; export { stepsOf } from './script/steps.ts';
      export { Workspace } from '@keelson/workspace';`,
    resolveDir: fileURLToPath(new URL('../../plugins/verify/src', import.meta.url)),
  },
  ...{ bundle: true, platform: 'node', conditions: ['keelson-source'], mainFields: ['module', 'main'] },
  outfile: join(scratch, 'discover.cjs'),
  logLevel: 'error',
});
const { discover, stepsOf, Workspace } = createRequire(import.meta.url)(join(scratch, 'discover.cjs'));
rmSync(scratch, { recursive: true });

const labelFile = join(data, 'labels.json');
const labels = existsSync(labelFile) ? JSON.parse(readFileSync(labelFile, 'utf8')) : undefined;
const total = { repositories: 0, labelled: 0, found: 0, listed: 0, others: 0 };
const times = [];
for (const name of labels ? Object.keys(labels) : readdirSync(data)) {
  const root = join(data, name);
  const started = process.cpuUsage();
  const checks = discover(new Workspace(root), [], process.env);
  times.push(process.cpuUsage(started).user / 1000);
  if (values.show)
    console.log(name, ...checks.map(({ kind, command, cannotRun = '' }) => `\n  ${kind} ${command}  # ${cannotRun}`));
  if (!labels) continue;

  const { checks: wanted, allowed = [] } = labels[name];
  const texts = checks.map(({ command }) => [command, ...stepsOf(command, root).map(({ words }) => words.join(' '))]);
  const matches = (pattern, lines) => lines.some((line) => new RegExp(pattern).test(line));
  const missed = wanted.filter((pattern) => !matches(pattern, texts.flat()));
  const others = texts.filter((lines) => ![...wanted, ...allowed].some((pattern) => matches(pattern, lines)));
  for (const pattern of missed) console.log(`${name}: missed ${pattern}`);
  for (const [command] of others) console.log(`${name}: not labelled as a check: ${command}`);
  total.repositories++;
  total.labelled += wanted.length;
  total.found += wanted.length - missed.length;
  total.listed += checks.length;
  total.others += others.length;
}
console.log(total, `median CPU time ${median(times).toFixed(0)} ms`);
