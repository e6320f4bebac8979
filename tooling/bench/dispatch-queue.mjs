// Speed-up on a queue: node tooling/bench/dispatch-queue.mjs [--lanes 200] [--workers 4] [--slots 2] [--repo GIT_DIR]
// Each lane takes two seconds. Redis, the remote and the workers are all on this machine.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { git, project, scratch, start, timedRun } from './dispatch-project.mjs';

const SECONDS = 2;
const text = (usual) => ({ type: 'string', default: usual });
const { values } = parseArgs({
  options: { lanes: text('200'), workers: text('4'), slots: text('2'), repo: { type: 'string' } },
});

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const port = String(probe.address().port);
await once(probe.close(), 'close');
execFileSync('redis-server', ['--version']);
const children = [spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', scratch])];
try {
  const root = project(values.repo);
  git(scratch, 'init', '-q', '--bare', 'remote.git');
  const flags = ['--queue', `redis://127.0.0.1:${port}`, '--remote', join(scratch, 'remote.git')];
  await once(start(root, ['plugin', 'add', 'dispatch-bullmq']), 'exit');
  for (let worker = 0; worker < Number(values.workers); worker++) {
    children.unshift(start(root, ['worker', ...flags, '--slots', values.slots, '--allow-exec']));
    await once(children[0].stdout, 'data');
  }
  const tasks = Array.from({ length: Number(values.lanes) }, (_, at) => ({ id: `t${at}`, seconds: SECONDS }));
  const slots = values.workers * values.slots;
  const { whole, lanes, cpu } = await timedRun(root, tasks, flags);
  const speedUp = (tasks.length * SECONDS) / whole;
  console.log(`${tasks.length} lanes on ${slots} slots: ${whole.toFixed(1)} s (lanes ${lanes.toFixed(1)} s)`);
  console.log(`speed-up ${speedUp.toFixed(2)}, ${((100 * speedUp) / slots).toFixed(1)}% of the ideal`);
  console.log(`the coordinator's CPU, its git calls included: ${((1000 * cpu) / tasks.length).toFixed(0)} ms a lane`);
} finally {
  for (const child of children) if (child.kill()) await once(child, 'exit');
}
