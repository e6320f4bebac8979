// Lanes on this machine.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { LaneJob, LanePool, LaneResult, LaneWatch } from '@keelson/contracts/dispatch';
import type { Context, Workspace } from '@keelson/plugin-kit';
import { useLifelines } from '@keelson/workspace';
import type { Options } from '../options.ts';
import { hold, newHolderPath, sweep } from './holder.ts';
import { perform } from './perform.ts';
import { Slot, type SlotSetting, WHOLE } from './slot.ts';

export class LocalPool implements LanePool {
  readonly capacity: number;
  readonly #context: Context<Options>;
  readonly #setting: SlotSetting;
  readonly #bench: Slot | undefined;
  readonly #slots: Slot[];
  readonly #busy = new Set<Slot>();
  #made = 0;

  /** `setting.folder` holds the slots. `bench` is one that exists already: jobs on the whole result run there. */
  constructor(context: Context<Options>, setting: SlotSetting, capacity: number, bench?: Slot) {
    this.capacity = capacity;
    this.#context = context;
    this.#setting = setting;
    this.#bench = bench;
    this.#slots = bench ? [bench] : [];
  }

  async run(job: LaneJob, watch: LaneWatch): Promise<LaneResult> {
    const user = job.alone && !job.readOnly && this.#bench ? WHOLE : `${job.run} ${job.task.id}`;
    const slot = await this.#take(job, user);
    try {
      await slot.enter(job.from, user, watch.outputFile.replace(/(\.log)?$/, '.patch'), watch.signal);
      watch.started();
      return await perform(job, slot, watch, this.#context);
    } finally {
      this.#busy.delete(slot);
    }
  }

  async close(): Promise<void> {
    for (const slot of this.#slots) await slot.idle();
  }

  async #take(job: LaneJob, user: string): Promise<Slot> {
    const free = (): Slot[] => this.#slots.filter((slot) => !this.#busy.has(slot));
    // Copying holds up this process, so the jobs that have a slot get to start their workers first.
    if (free().length === 0) await setImmediate();
    const slot =
      (job.alone && this.#bench) || (free().find((each) => each.user === user) ?? free()[0] ?? this.#add(job));
    this.#busy.add(slot);
    return slot;
  }

  #add({ from }: LaneJob): Slot {
    const slot = new Slot({ ...this.#setting, folder: join(this.#setting.folder, String(++this.#made)) }, from);
    this.#slots.push(slot);
    return slot;
  }
}

/** A pool with a temp folder of its own, for a caller that gets its jobs from elsewhere. */
export function openPool(context: Context<Options>, original: Workspace, capacity: number): LanePool {
  useLifelines();
  sweep(original);
  const folder = newHolderPath();
  const holder = hold(original, folder);
  const pool = new LocalPool(context, { original, folder, setup: context.options.setup }, capacity);
  return {
    capacity,
    run: (job, watch) => pool.run(job, watch),
    close: () => pool.close().finally(() => holder?.release()),
  };
}
