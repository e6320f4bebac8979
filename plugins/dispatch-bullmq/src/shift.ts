// One job on a worker: its code in, the lane, and its code out.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { LanePool } from '@keelson/contracts/dispatch';
import { KeelsonError } from '@keelson/plugin-kit';
import { describeProblems, validate } from '@keelson/protocol';
import { readOutput, redact, uniqueSuffix } from '@keelson/workspace';
import { allowed, type Rules } from './allowed.ts';
import { messages } from './messages.ts';
import type { Remote } from './remote.ts';
import { chosen } from './traits.ts';
import { type Order, orderSchema, type Reply, WIRE_VERSION } from './wire.ts';

export interface Bench {
  name: string;
  rules: Rules;
  remote: Remote;
  pool: LanePool;
  /** For each job's output while it runs. */
  folder: string;
  /** The trees of the commits that it has fetched lately. */
  trees: Map<string, Promise<string>>;
}

const OUTPUT_BYTES = 32_000;
const TREES_REMEMBERED = 100;

export async function accept(data: unknown, { name, rules }: Bench): Promise<Order> {
  const order = await validate(orderSchema, data);
  if (!order.ok) throw new KeelsonError(messages.badJob({ worker: name, problems: describeProblems(order.problems) }));
  return { ...order.value, job: allowed(order.value.job, rules, name) };
}

function treeOf({ commit, job }: Order, { remote, trees }: Bench): Promise<string> {
  if (trees.size > TREES_REMEMBERED) trees.clear();
  const tree = trees.get(commit) ?? remote.receive(job.run, commit);
  trees.set(commit, tree);
  tree.catch(() => trees.delete(commit));
  return tree;
}

/** `ended` hears that the lane has ended, and throws if the job is no longer this worker's. */
export async function work(
  order: Order,
  bench: Bench,
  signal: AbortSignal,
  ended: () => Promise<void>,
): Promise<Reply> {
  const { job, commit: parent } = order;
  const folder = join(bench.folder, uniqueSuffix());
  const outputFile = join(folder, 'worker.log');
  try {
    const from = await treeOf(order, bench);
    const { tree, ...result } = await bench.pool.run({ ...job, from }, { signal, outputFile, started() {} });
    await ended();
    const commit = tree === from ? parent : await bench.remote.send(job.run, tree, `${job.key} ${bench.name}`, parent);
    const output = redact(readOutput(outputFile, OUTPUT_BYTES));
    return { v: WIRE_VERSION, commit, result: { ...result, traits: chosen(result.traits) }, output };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
