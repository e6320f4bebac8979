// Runs the tests, and ends with a plain count. Arguments go to vitest. In a package's folder, only its own run.
// With SLOW=1 the `*.slow.test.ts` files run too. With NO_SKIPS=1, a skipped test fails the run.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { installHosts } from './hosts.mjs';
import { ROOT } from './tools.mjs';

installHosts();
const folder = mkdtempSync(join(tmpdir(), 'keelson-results-'));
const file = join(folder, 'results.json');
const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${file}`];
// Not through npx, which reorders the PATH on which tests look for toolchains.
const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
const own = relative(ROOT, process.cwd()).replaceAll(sep, '/');
const choice = [
  ...(process.env.SLOW ? [] : ['--exclude=**/*.slow.test.ts']),
  ...(own ? [`${own}/`] : []),
  ...process.argv.slice(2),
];
const { status } = spawnSync(process.execPath, [vitest, 'run', ...reporters, ...choice], {
  cwd: ROOT,
  stdio: 'inherit',
});
const files = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).testResults : [];
rmSync(folder, { recursive: true });

const tests = files.flatMap(({ assertionResults }) => assertionResults);
const count = (wanted) => tests.filter((test) => test.status === wanted).length;
const skipped = tests.filter((test) => test.status !== 'passed' && test.status !== 'failed');
for (const { fullName } of skipped) console.log(`skipped: ${fullName}`);

// A file that cannot load fails without any failed test.
const failed = Math.max(count('failed'), status === 0 ? 0 : 1) + (process.env.NO_SKIPS ? skipped.length : 0);
console.log(`${count('passed')} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
