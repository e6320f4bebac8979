// Shows a governed run on a copy of the example project. It needs no model, and leaves nothing behind.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './tools.mjs';

const TASK = 'Fix split(): the shares do not add up to the bill';

const scratch = mkdtempSync(join(tmpdir(), 'keelson-demo-'));
const project = join(scratch, 'project');
// A home of its own, so that the run neither reads nor changes the user's agent set-up.
const env = { ...process.env, HOME: scratch, USERPROFILE: scratch, KEELSON_HOME: join(scratch, '.keelson') };
const run = (program, args, stdio = 'inherit') => spawnSync(program, args, { cwd: project, env, stdio }).status;
const git = (...args) =>
  run('git', ['-c', 'user.name=Keelson', '-c', 'user.email=keelson@localhost', ...args], 'ignore');
const keelson = (...args) => run(process.execPath, [join(ROOT, 'apps/cli/dist/keelson.cjs'), ...args]);

try {
  cpSync(join(ROOT, 'examples/project'), project, { recursive: true });
  cpSync(join(ROOT, 'examples/worker.mjs'), join(project, 'worker.mjs'));
  git('init');
  git('add', '.');
  git('commit', '-m', 'Split a bill');

  console.log(`\n$ keelson run "${TASK}" \\\n    --exec "node worker.mjs" --check "npm test"\n`);
  process.exitCode = keelson('run', TASK, '--exec', 'node worker.mjs', '--check', 'npm test') ?? 1;
  console.log('\n$ git diff\n');
  run('git', ['--no-pager', 'diff', '--unified=1']);
  console.log('\n$ keelson log --verify\n');
  process.exitCode ||= keelson('log', '--verify') ?? 1;
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
