// `keelson worker`: takes lanes from the queue until it is stopped.
import { once, setMaxListeners } from 'node:events';
import { mkdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { LocalLanes } from '@keelson/contracts/dispatch';
import { KeelsonError, type OperationContext, type Text, textOf } from '@keelson/plugin-kit';
import { realPath, Workspace, withoutPassword } from '@keelson/workspace';
import { type Job, UnrecoverableError, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { Intake } from './intake.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { briefly, connect, troubleOf } from './redis.ts';
import { addressOf, queueOf, Remote } from './remote.ts';
import { accept, type Bench, work } from './shift.ts';
import { CANCELLED, cancelKey, PREFIX, presenceKey, type Reply, type Taken } from './wire.ts';

export interface Posting {
  queue?: string;
  remote: string;
  slots: number;
  allowExec?: boolean;
}

interface Duty {
  bench: Bench;
  redis: Redis;
  intake: Intake;
  lockMs: number;
  stop: AbortSignal;
  say(line: Text): void;
}

const HEARTBEAT_MS = 1_000;
/** A lane that takes down this many workers is not given to another. */
const MAX_LOSSES = 5;

export async function serve(posting: Posting, context: OperationContext<Options>): Promise<{ lanes: number }> {
  const { options, signal: stop, project, env } = context;
  const url = posting.queue ?? env.KEELSON_QUEUE;
  // It may hold a password, and lanes inherit the environment.
  delete env.KEELSON_QUEUE;
  if (!url) throw new KeelsonError(messages.noQueue());
  const local = await context.service(LocalLanes);
  if (!local) throw new KeelsonError(messages.noDispatch());
  const redis = await connect(url, context);
  const address = addressOf(posting.remote, context.workspace);
  const queue = queueOf(address);
  // An empty folder: the repository's files arrive as objects, and only lanes check them out.
  const store = join(project.home, 'workers', queue, 'project');
  mkdirSync(store, { recursive: true });
  const workspace = new Workspace(realPath(store));
  const remote = new Remote(address, workspace);
  await remote.probe();

  const pool = await local.open({ workspace, capacity: posting.slots });
  const name = `${hostname()}:${process.pid}`;
  const rules = { ...options, allowExec: posting.allowExec };
  const bench: Bench = { name, rules, remote, pool, folder: join(store, '..', 'output'), trees: new Map() };
  const say = (line: Text): void => context.progress(textOf(line).replace(/[^\P{Cc}\n]/gu, ' '));
  const lockMs = Math.round(options.lostAfterSeconds * 1000);
  setMaxListeners(0, stop);
  const intake = new Intake();
  const worker = new Worker(queue, (job, token = '') => take(job, token, { bench, redis, intake, lockMs, stop, say }), {
    connection: redis,
    prefix: PREFIX,
    autorun: false,
    lockDuration: lockMs,
    stalledInterval: Math.round(lockMs / 3),
    maxStalledCount: MAX_LOSSES,
    runRetryDelay: HEARTBEAT_MS,
  });
  let [lanes, lastTrouble] = [0, ''];
  const note = (error: unknown): void => {
    if (troubleOf(error) !== lastTrouble && !stop.aborted) say(messages.trouble({ cause: troubleOf(error) }));
    lastTrouble = troubleOf(error);
  };
  worker.on('completed', () => lanes++).on('error', note);
  void intake.run(worker, posting.slots, stop, note);
  const beat = (): void => {
    if (redis.status === 'ready') redis.set(presenceKey(queue), name, 'PX', lockMs).catch(() => {});
  };
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  beat();
  say(messages.ready({ worker: name, slots: posting.slots, remote: remote.shown, url: withoutPassword(url) }));

  if (!stop.aborted) await once(stop, 'abort');
  clearInterval(heartbeat);
  await briefly(intake.drained().then(() => worker.close(true))).catch(() => {});
  await pool.close();
  redis.disconnect();
  return { lanes };
}

/** BullMQ takes a reply only from the holder of the job's lock. This renews the lock, and stops the work once it is lost. */
async function take(job: Job, token: string, { bench, redis, intake, lockMs, stop, say }: Duty): Promise<Reply> {
  const lane = { run: String(job.data?.job?.run), task: String(job.data?.job?.task?.id) };
  const dropped = new AbortController();
  const abort = (): void => dropped.abort();
  const confirm = async (): Promise<void> => {
    const [held, cancelled] = await Promise.all([
      job.extendLock(token, lockMs),
      redis.exists(cancelKey(job.queueName, job.id ?? '')),
    ]);
    if (!held || cancelled) abort();
    dropped.signal.throwIfAborted();
  };
  const watch = setInterval(() => redis.status === 'ready' && confirm().catch(() => {}), HEARTBEAT_MS);
  stop.addEventListener('abort', abort);
  try {
    stop.throwIfAborted();
    const order = await accept(job.data, bench);
    await job.updateProgress({ place: bench.name, at: Date.now() } satisfies Taken);
    say(messages.began(lane));
    const reply = await work(order, bench, dropped.signal, () => {
      intake.free(token);
      return confirm();
    });
    say(messages.ended({ ...lane, seconds: (reply.result.durationMs / 1000).toFixed(1) }));
    return reply;
  } catch (error) {
    const isDropped = dropped.signal.aborted || stop.aborted;
    say(isDropped ? messages.gaveUp(lane) : messages.failed({ ...lane, cause: troubleOf(error) }));
    if (!stop.aborted) throw isDropped ? new UnrecoverableError(CANCELLED) : new Error(troubleOf(error));
    // Another worker can have it at once.
    await job.moveToWait(token);
    throw new WaitingError();
  } finally {
    clearInterval(watch);
    stop.removeEventListener('abort', abort);
  }
}
