// How near the best possible schedule a run comes: node tooling/bench/dispatch.mjs [--runs 4] [--seed 1] [--repo GIT_DIR]
// Each plan is a random DAG of 12 tasks, for 3 lanes. The best schedule is found by exhaustive search.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { transform } from 'esbuild';
import { project, timedRun } from './dispatch-project.mjs';
import { median } from './samples.mjs';

const [TASKS, CAPACITY, SIMULATED] = [12, 3, 200];
const text = (usual) => ({ type: 'string', default: usual });
const { values } = parseArgs({ options: { runs: text('4'), seed: text('1'), repo: { type: 'string' } } });

let state = Number(values.seed);
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

const KINDS = {
  'equal lengths (3 s)': () => ({ seconds: 3 }),
  '2 to 4 s, with estimates': (seconds) => ({ seconds, estimate: seconds }),
  '2 to 4 s, lengths unknown': (seconds) => ({ seconds }),
};

function randomPlan(kind) {
  const density = 0.08 + random() * 0.25;
  const ids = Array.from({ length: TASKS }, (_, at) => `t${at}`);
  return ids.map((id, at) => ({
    id,
    after: ids.slice(0, at).filter(() => random() < density),
    ...kind(2 + Math.floor(random() * 3)),
  }));
}

/** Tries every order of starting the tasks, which covers schedules that leave a lane idle on purpose. */
function best(tasks) {
  const tail = new Map();
  for (const { id, seconds } of tasks.toReversed()) {
    tail.set(
      id,
      seconds + Math.max(0, ...tasks.filter(({ after }) => after.includes(id)).map((next) => tail.get(next.id))),
    );
  }
  let shortest = Number.POSITIVE_INFINITY;
  const place = (left, free, ends, lastStart, lastAt) => {
    if (left.length === 0) shortest = Math.min(shortest, free.at(-1));
    const work = [...free, ...left.map(({ seconds }) => seconds)].reduce((sum, seconds) => sum + seconds);
    for (const task of left.filter(({ after }) => after.every((id) => id in ends))) {
      const start = Math.max(free[0], ...task.after.map((id) => ends[id]));
      const isInOrder = start > lastStart || (start === lastStart && tasks.indexOf(task) > lastAt);
      if (!isInOrder || Math.max(Math.ceil(work / CAPACITY), start + tail.get(task.id)) >= shortest) continue;
      const end = start + task.seconds;
      const next = [...free.slice(1), end].sort((a, b) => a - b);
      place(
        left.filter((other) => other !== task),
        next,
        { ...ends, [task.id]: end },
        start,
        tasks.indexOf(task),
      );
    }
  };
  place(tasks, Array(CAPACITY).fill(0), {}, 0, -1);
  return shortest;
}

const source = readFileSync(new URL('../../plugins/dispatch/src/lanes/schedule.ts', import.meta.url), 'utf8');
const { code } = await transform(source, { loader: 'ts' });
const { schedule } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** The real scheduler on a clock that jumps. Lanes that end together are heard one by one, as in a real run. */
async function simulated(tasks) {
  let now = 0;
  const running = [];
  const ended = schedule(
    tasks,
    CAPACITY,
    ({ seconds }) => new Promise((end) => running.push({ at: now + seconds, end })),
  );
  for (await new Promise(setImmediate); running.length > 0; await new Promise(setImmediate)) {
    const first = running.sort((a, b) => a.at - b.at).shift();
    now = first.at;
    first.end(true);
  }
  await ended;
  return now;
}

console.log(`The order alone, on ${SIMULATED} plans each: time / best`);
for (const [name, kind] of Object.entries(KINDS)) {
  const ratios = [];
  for (const tasks of Array.from({ length: SIMULATED }, () => randomPlan(kind)))
    ratios.push((await simulated(tasks)) / best(tasks));
  const within = ratios.filter((ratio) => ratio <= 1.15).length;
  console.log(
    `  ${name}: median ${median(ratios).toFixed(2)}, worst ${Math.max(...ratios).toFixed(2)}, ${within} within 1.15`,
  );
}

console.log('The whole command, from its start to the applied change');
const root = project(values.repo);
await timedRun(root, [{ id: 'warm', seconds: 0 }]);
for (let run = 0; run < Number(values.runs); run++) {
  const [name, kind] = Object.entries(KINDS)[run % 3];
  const tasks = randomPlan(kind);
  const [ideal, { whole, lanes, cpu }] = [best(tasks), await timedRun(root, tasks)];
  const took = `${whole.toFixed(2)} s (lanes ${lanes.toFixed(2)} s, CPU ${cpu.toFixed(2)} s)`;
  console.log(`  ${name}: best ${ideal} s, took ${took}, ratio ${(whole / ideal).toFixed(3)}`);
}
