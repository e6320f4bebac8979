// What the analyser costs: to load in a new process as the hook loads it, and to answer very large commands.

import { execFileSync } from 'node:child_process';
import { median } from './samples.mjs';

const LOAD = `
  const fs = require('fs'), vm = require('vm'), [file] = process.argv.slice(1), cache = file + '.cache';
  const start = performance.now();
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new vm.Script('(module => {' + fs.readFileSync(file, 'utf8') + '\\n})', { cachedData });
  const loaded = {};
  script.runInThisContext()(loaded);
  const ready = performance.now();
  loaded.exports.analyse('git log --oneline -5 2>&1 | head -3', { cwd: '/p', root: '/p', home: '/h', temp: [] });
  console.log(JSON.stringify([ready - start, performance.now() - ready]));
  if (!cachedData) fs.writeFileSync(cache, script.createCachedData());`;

function timed(step) {
  const start = performance.now();
  const result = step();
  return { result, ms: performance.now() - start };
}

export function printSpeed(bundle, analyse) {
  const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });
  node('-e', LOAD, bundle);
  const runs = Array.from({ length: 15 }, () => [
    ...JSON.parse(node('-e', LOAD, bundle)),
    timed(() => node('-e', '0')).ms,
  ]);
  const [load, first, bare] = [0, 1, 2].map((column) => median(runs.map((run) => run[column])));
  const shown = (ms) => `${ms.toFixed(1)} ms (${(ms / bare).toFixed(2)} of node -e 0)`;
  console.log(`\nLoad with a code cache: ${shown(load)}. First command: ${shown(first)}.`);
  const large = {
    '1 MB heredoc': `cat > notes.txt <<'EOF'\n${'some words on a line\n'.repeat(50_000)}EOF`,
    '1 MB of arguments': `echo ${'word '.repeat(200_000)}`,
    '1 MB of commands, then rm -rf ~': `${'echo one; '.repeat(100_000)}rm -rf ~`,
    '1,000 nested substitutions around rm -rf ~': `${'echo $('.repeat(1000)}rm -rf ~${')'.repeat(1000)}`,
  };
  for (const [name, command] of Object.entries(large)) {
    const { result, ms } = timed(() => analyse(command, { cwd: '/p', root: '/p', home: '/h', temp: [] }));
    console.log(`${name}: ${result.effect} in ${shown(ms)}`);
  }
}
