// The coordinator's side of the queue: a job goes in, and its one reply comes back.
import { KeelsonError } from '@keelson/plugin-kit';
import { withoutPassword } from '@keelson/workspace';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { messages } from './messages.ts';
import { briefly, troubleOf } from './redis.ts';
import { CANCELLED, cancelKey, type Order, PREFIX, presenceKey, type Taken } from './wire.ts';

export interface Line {
  redis: Redis;
  name: string;
  url: string;
  remote: string;
  waitSeconds: number;
}

interface Wanted {
  order: Order;
  taken(place: string): void;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
  takenAt?: number;
}

const DAY_SECONDS = 86_400;
const WATCH_MS = 1_000;
/** Events say when to look at a job. They can be lost with Redis, so every job is also looked at this often. */
const WATCHES_BETWEEN_LOOKS = 5;

export class Jobs {
  readonly #line: Line;
  readonly #queue: Queue<Order>;
  readonly #events: QueueEvents;
  readonly #wanted = new Map<string, Wanted>();
  readonly #added = new Set<string>();
  readonly #watch: NodeJS.Timeout;
  #silentWatches = 0;
  #heardWorker = Date.now();
  #trouble = '';
  #lost: KeelsonError | undefined;

  constructor(line: Line) {
    const { redis: connection, name } = line;
    this.#line = line;
    // Other attempts are for a worker that refuses the job or cannot reach the remote. A task's failure is a reply.
    const kept = { age: DAY_SECONDS };
    const defaultJobOptions = {
      attempts: 3,
      backoff: { type: 'exponential', delay: 500 },
      removeOnComplete: kept,
      removeOnFail: kept,
    };
    this.#queue = new Queue(name, { connection, prefix: PREFIX, defaultJobOptions });
    this.#events = new QueueEvents(name, { connection, prefix: PREFIX });
    this.#queue.on('error', this.#note);
    this.#events.on('error', this.#note);
    for (const event of ['progress', 'completed', 'failed'] as const) {
      this.#events.on(event, ({ jobId }: { jobId: string }) => this.#look(jobId));
    }
    let watches = 0;
    this.#watch = setInterval(() => {
      this.#listen();
      if (++watches % WATCHES_BETWEEN_LOOKS === 0 && connection.status === 'ready') this.#lookAtAll();
    }, WATCH_MS);
    connection.on('ready', () => this.#lookAtAll());
  }

  /** The job's id is its key, so asking again, as a resumed run does, finds the job that is already there. */
  ask(order: Order, signal: AbortSignal, taken: Wanted['taken']): Promise<unknown> {
    const id = order.job.key;
    const abort = (): void => this.#wanted.get(id)?.reject(signal.reason);
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.#lost) throw this.#lost;
      if (this.#wanted.size === 0) this.#heardWorker = Date.now();
      signal.addEventListener('abort', abort);
      this.#wanted.set(id, { order, taken, resolve, reject });
      this.#added.add(id);
      this.#line.redis.del(cancelKey(this.#line.name, id)).catch(this.#note);
      this.#look(id);
    }).finally(() => {
      this.#wanted.delete(id);
      signal.removeEventListener('abort', abort);
    });
  }

  /** Takes this command's jobs out of Redis. One that a worker has in hand cannot be removed, and is cancelled. */
  async close(): Promise<void> {
    const { redis, name } = this.#line;
    clearInterval(this.#watch);
    const withdraw = async (id: string): Promise<void> => {
      if ((await this.#queue.remove(id)) === 0) await redis.set(cancelKey(name, id), '1', 'EX', DAY_SECONDS);
    };
    if (redis.status === 'ready') await briefly(Promise.all([...this.#added].map(withdraw))).catch(() => {});
    await briefly(Promise.all([this.#events.close(), this.#queue.close()])).catch(() => {});
    redis.disconnect();
  }

  readonly #note = (error: unknown): void => {
    this.#trouble = troubleOf(error);
  };

  #lookAtAll(): void {
    for (const id of this.#wanted.keys()) this.#look(id);
  }

  #look(id: string): void {
    const wanted = this.#wanted.get(id);
    if (!wanted) return;
    this.#settle(id, wanted).catch((error) => {
      this.#note(error);
      // Redis has answered, with a refusal that asking again will not change.
      if (/^(NOPERM|OOM|ERR .*(ACL|permission))/.test(this.#trouble)) wanted.reject(this.#unreachable());
    });
  }

  async #settle(id: string, wanted: Wanted): Promise<void> {
    const job = await this.#queue.getJob(id);
    if (!this.#wanted.has(id)) return;
    const isWithdrawn = job?.finishedOn && job.failedReason === CANCELLED;
    if (isWithdrawn) await job.remove();
    // It is new, or Redis has come back without its data.
    if (!job || isWithdrawn) {
      await this.#queue.add('lane', wanted.order, { jobId: id, priority: wanted.order.job.rank + 1 });
      return;
    }
    const { place, at } = job.progress as Partial<Taken>;
    if (place && at !== wanted.takenAt) {
      wanted.takenAt = at;
      wanted.taken(String(place).slice(0, 100));
    }
    if (!job.finishedOn) return;
    if (job.returnvalue) return wanted.resolve(job.returnvalue);
    const cause = withoutPassword(job.failedReason ?? '').slice(0, 2_000);
    wanted.reject(new KeelsonError(messages.jobFailed({ task: wanted.order.job.task.id, cause })));
  }

  /** Gives up on every job once Redis, or every worker, has been away too long. */
  #listen(): void {
    const { redis, name, remote, waitSeconds: seconds } = this.#line;
    if (this.#wanted.size === 0) return;
    const asked = Date.now();
    redis.exists(presenceKey(name)).then((present) => {
      // Workers cannot be expected to have called while Redis was away.
      if (present || Date.now() - asked > WATCH_MS) this.#heardWorker = Date.now();
      this.#silentWatches = 0;
      if (Date.now() - this.#heardWorker > seconds * 1000)
        this.#giveUp(new KeelsonError(messages.noWorkers({ remote, seconds })));
    }, this.#note);
    // Counted rather than timed, so that a laptop's sleep is not taken for silence.
    if (++this.#silentWatches > seconds + 1) this.#giveUp(this.#unreachable());
  }

  #unreachable(): KeelsonError {
    const { url, waitSeconds: seconds } = this.#line;
    return new KeelsonError(messages.unreachable({ url, cause: this.#trouble || messages.silent({ seconds }) }));
  }

  #giveUp(error: KeelsonError): void {
    this.#lost = error;
    for (const { reject } of this.#wanted.values()) reject(error);
  }
}
