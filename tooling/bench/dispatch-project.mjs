// A scratch project with a scratch home, and the built command.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ENTRY = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dispatch-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
const env = { PATH: process.env.PATH, HOME: join(scratch, 'home'), TMPDIR: scratch };
mkdirSync(env.HOME);

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', ...args], { cwd, env });

/** A clone of `from`, or a repository with one file. */
export function project(from) {
  const root = mkdtempSync(join(scratch, 'project-'));
  if (from) git(root, 'clone', '-q', from, '.');
  else git(root, 'init', '-q');
  writeFileSync(join(root, 'start.txt'), 'start\n');
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Start');
  return root;
}

/** Seconds of CPU that this process's ended children have used. Only Linux tells. */
function childrenCpu() {
  const fields = existsSync('/proc/self/stat') ? readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ') : [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

export const start = (cwd, args) =>
  spawn(process.execPath, [ENTRY, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });

/** Runs the tasks, each of which sleeps for its `seconds` and writes a file. `lanes` is from the first start to the last end. */
export async function timedRun(root, tasks, flags = []) {
  const plan = join(scratch, 'plan.json');
  const planned = tasks.map(({ id, after = [], seconds, estimate }) => {
    const exec = `sleep ${seconds}; echo $$ > ${id}.txt`;
    return { id, subject: `Write ${id}`, files: [`${id}.txt`], dependsOn: after, exec, estimate };
  });
  writeFileSync(
    plan,
    JSON.stringify({ outcome: 'Written', criteria: [{ text: 'Written' }], files: [], tasks: planned }),
  );
  const [began, cpuBefore] = [performance.now(), childrenCpu()];
  const child = start(root, ['run', '--plan', plan, '--check', 'test -f start.txt', '--yes', '--json', ...flags]);
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  await once(child, 'close');
  const whole = (performance.now() - began) / 1000;
  const { verdict, lanes } = JSON.parse(output);
  if (verdict !== 'verified') throw new Error(output);
  const times = lanes.flatMap(({ startedAt, endedAt }) => [Date.parse(startedAt), Date.parse(endedAt)]);
  return { whole, cpu: childrenCpu() - cpuBefore, lanes: (Math.max(...times) - Math.min(...times)) / 1000 };
}
