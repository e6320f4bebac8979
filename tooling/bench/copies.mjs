// Times a throwaway copy of a project with many installed files, against `cp -R`: node tooling/bench/copies.mjs [FILES]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { copyOf, Workspace } from '../../packages/workspace/dist/index.js';

const files = Number(process.argv[2] ?? 30_000);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-bench-')));
const root = join(scratch, 'project');
process.env.TMPDIR = scratch;

function fill(folder, count) {
  for (let at = 0; at < count; at++) {
    const holder = join(root, folder, `package-${Math.floor(at / 50)}`, `part-${Math.floor(at / 10) % 5}`);
    if (at % 10 === 0) mkdirSync(holder, { recursive: true });
    writeFileSync(join(holder, `${at}.js`), `// ${at}\n`.repeat(500));
  }
}

/** Of this process and its children, from Linux's own count, in which a tick is 10 ms. */
const cpuMs = () =>
  readFileSync('/proc/self/stat', 'utf8')
    .split(' ')
    .slice(13, 17)
    .reduce((sum, ticks) => sum + ticks * 10, 0);

function timed(work) {
  const [started, cpu] = [performance.now(), cpuMs()];
  work();
  return { ms: Math.round(performance.now() - started), 'CPU ms': cpuMs() - cpu };
}

try {
  fill('node_modules', files);
  fill('src', 500);
  writeFileSync(join(root, '.gitignore'), 'node_modules/\n');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=B', '-c', 'user.email=b@example.invalid', ...args], { cwd: root });
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'Start');
  const copy = () => copyOf(new Workspace(root)).remove();
  console.table({
    'cp -R': timed(() => execFileSync('cp', ['-R', root, join(scratch, 'plain')])),
    'the first copy': timed(copy),
    'the second': timed(copy),
    'the third': timed(copy),
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
