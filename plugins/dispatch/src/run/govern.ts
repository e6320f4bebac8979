// `keelson run`: a work order, from its first stage to the user's tree.

import { dirname, join } from 'node:path';
import { type LanePool, QueuedLanes, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { type Plan, PlanPacket } from '@keelson/contracts/spine';
import { causeOf, KeelsonError, type OperationContext, packet, type RunControl, textOf } from '@keelson/plugin-kit';
import { redact, rootIn, useLifelines } from '@keelson/workspace';
import { assignmentOf } from '../hosted/assignment.ts';
import { type Driver, drivers } from '../lanes/driver.ts';
import { Merger } from '../lanes/merge.ts';
import { hold, isHolderPath, newHolderPath, sweep } from '../local/holder.ts';
import { LocalPool } from '../local/pool.ts';
import { Slot } from '../local/slot.ts';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import type { Order } from '../order.ts';
import { laneIn, recordsIn, type Terms } from '../records.ts';
import { accountOf, type Governed } from './account.ts';
import { draft } from './draft.ts';
import { narrate } from './narrate.ts';
import { reopen, runToResume } from './resume.ts';
import { carryOut, keepLanes } from './rounds.ts';
import { Screen } from './screen.ts';
import { readPlan, termsOf } from './terms.ts';

type Context = OperationContext<Options>;

/** In a run's temp folder, the copy that its stages see. */
const BENCH = '0';

export async function govern(order: Order, context: Context): Promise<Governed> {
  const { workspace, runs } = context;
  if (assignmentOf(context)) throw new KeelsonError(messages.insideLane());
  if (order.resume && (order.task || order.plan)) throw new KeelsonError(messages.resumeAlone());
  if (!order.resume && !order.task && !order.plan) throw new KeelsonError(messages.noTask());
  const plan = order.plan === undefined ? undefined : await readPlan(order.plan, workspace.root);
  useLifelines();
  sweep(workspace);
  const earlier = order.resume ? runToResume(runs, order.resume) : undefined;
  if (earlier && recordsIn(earlier).delivered) return accountOf(earlier, workspace, textOf(messages.alreadyApplied()));
  const terms = await termsOf(order, context, earlier && recordsIn(earlier).terms);
  if (!earlier && !terms.worker && !(plan?.tasks?.length && plan.tasks.every(({ exec }) => exec))) {
    throw new KeelsonError(messages.noWorker());
  }

  // The log names the copy that the stages see, so a resumed run makes it again in the same place.
  const folder = earlier ? dirname(dirname(earlier.state.workdir ?? '')) : newHolderPath();
  if (!isHolderPath(folder)) throw new KeelsonError(messages.notResumable({ run: earlier?.state.id ?? '' }));
  const holder = hold(workspace, folder);
  if (!holder) throw new KeelsonError(messages.stillRunning({ run: earlier?.state.id ?? '' }));
  let queued: LanePool | undefined;
  let run = earlier;
  try {
    queued = await openQueue(order, terms, context);
    const workdir = rootIn(join(folder, BENCH), workspace);
    run ??= await runs.open({ request: order.task ?? plan?.outcome ?? '', workdir, base: terms.origin });
    await state(run, terms, plan);
    return await drive({ run, terms, context }, folder, queued, earlier !== undefined);
  } finally {
    await queued?.close(run?.state.id);
    holder.release();
  }
}

async function openQueue(order: Order, terms: Terms, context: Context): Promise<LanePool | undefined> {
  const { service, workspace, env } = context;
  const [queue, remote] = [order.queue ?? env.KEELSON_QUEUE ?? terms.queue, order.remote ?? terms.remote];
  // It may hold a password, and workers and checks inherit the environment.
  delete env.KEELSON_QUEUE;
  if (!terms.queue && !terms.remote) return undefined;
  if (!queue || !remote) throw new KeelsonError(messages.queueAndRemote());
  const lanes = await service(QueuedLanes);
  if (!lanes) throw new KeelsonError(messages.noQueuePlugin());
  return lanes.open({ workspace, queue, remote });
}

function state(run: RunControl, terms: Terms, plan?: Plan): Promise<void> {
  const { worker, checks, yes } = terms;
  const exec = worker
    ? 'exec' in worker
      ? worker.exec
      : worker.host
    : (plan ?? run.packet(PlanPacket))?.tasks?.[0]?.exec;
  const ordered = packet(WorkOrderPacket, { exec, checks, asks: !yes }, 'human');
  const records = { terms: JSON.parse(JSON.stringify(terms)) };
  return run.contribute({ packets: [ordered, ...(plan ? [packet(PlanPacket, plan, 'human')] : [])], records });
}

async function drive(
  { run, terms, context }: Pick<Driver, 'run' | 'terms' | 'context'>,
  folder: string,
  queued: LanePool | undefined,
  isResumed: boolean,
): Promise<Governed> {
  const { workspace, options, signal } = context;
  const screen = new Screen(context.progress);
  const setting = {
    original: workspace,
    folder,
    installedFor: terms.origin,
    setup: options.setup,
    runFolder: run.folder,
  };
  const bench = new Slot({ ...setting, folder: join(folder, BENCH) }, run.state.base ?? terms.origin);
  const local = new LocalPool(context, setting, terms.capacity, bench);
  const driver = { run, terms, context, bench, pool: queued ?? local, merger: new Merger(workspace, folder) };
  const closure = narrate(run, screen);
  drivers.set(run.folder, driver);
  try {
    if (isResumed) await reopen(driver);
    const isUnplanned = !run.packet(PlanPacket) && !laneIn(run, 'task');
    if (terms.worker && 'host' in terms.worker && isUnplanned) await draft(driver, screen.print);
    await carryOut(driver, isResumed);
    if (!recordsIn(run).delivered) await keepLanes(driver);
    return accountOf(run, workspace, closure());
  } catch (error) {
    screen.stop();
    const reason = signal.aborted ? messages.interrupted() : redact(causeOf(error));
    if (!run.state.closed) await run.close({ verdict: 'blocked', reason });
    await keepLanes(driver);
    if (signal.aborted) screen.print(accountOf(run, workspace, closure()).summary);
    throw error;
  } finally {
    screen.stop();
    drivers.delete(run.folder);
    await local.close();
  }
}
