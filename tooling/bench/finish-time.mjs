// What `finish` costs beside the same checks run by hand: node tooling/bench/finish-time.mjs [SECONDS]
// The suite has one file for each second, and each test waits, so the machine's speed matters little.
import { execSync } from 'node:child_process';
import { git, playTurn, scratch, writeFiles } from './session.mjs';

const FILES = Number(process.argv[2] ?? 60);
const source = (body) => `exports.add = (a, b) => ${body};\n`;
const testOf = (name, sums) =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\nconst { add } = require('../src/${name}.js');\n${sums
    .map(
      ([a, b]) =>
        `test('adds ${a} and ${b} in ${name}', async () => { await wait(); assert.equal(add(${a}, ${b}), ${a + b}); });\n`,
    )
    .join('')}const wait = () => new Promise((done) => setTimeout(done, 900));\n`;

const base = { 'package.json': '{"scripts":{"test":"node --test --test-concurrency=1"}}\n' };
for (let at = 0; at < FILES; at++) {
  base[`src/part${at}.js`] = source('Math.abs(a) + b');
  base[`test/part${at}.test.js`] = testOf(`part${at}`, [[1, 2]]);
}
const withTest = (body) => ({
  'src/part7.js': source(body),
  'test/part7.test.js': testOf('part7', [
    [1, 2],
    [-1, 2],
  ]),
});

for (const [name, files] of Object.entries({ 'a pass': withTest('a + b'), 'a failure': withTest('a - b') })) {
  const place = scratch();
  writeFiles(place.root, base);
  git(place.root, 'init', '-q');
  git(place.root, 'add', '-A');
  git(place.root, 'commit', '-qm', 'Start');
  const { finishMs, verdict } = playTurn(place, { prompt: 'Fix the sum of negative numbers', files });
  const started = performance.now();
  execSync('npm test || true', { cwd: place.root, stdio: 'ignore' });
  const byHandMs = performance.now() - started;
  console.log(`${name} (${verdict}): ${(finishMs / byHandMs).toFixed(2)} of ${Math.round(byHandMs / 1000)} s by hand`);
  place.remove();
}
