// All the lanes of a run, to the point where their work is one tree or cannot be.
import { setImmediate } from 'node:timers/promises';
import type { Lane } from '@keelson/contracts/dispatch';
import { type WorkerTask, waitsFor } from '@keelson/contracts/route';
import { messages } from '../messages.ts';
import { laneIn, laneUpdate, progressIn, type Updates } from '../records.ts';
import { readerOf } from './answer.ts';
import { briefFor, profileOf } from './brief.ts';
import { type Driver, keepPatch, laneFile, record } from './driver.ts';
import { newLane, runLane } from './lane.ts';
import type { Clash, Step } from './merge.ts';
import { byUrgency, schedule } from './schedule.ts';

const LULL_MS = 300;

/**
 * A lane starts from the user's tree with the work of the lanes that it waits for, and no other. So the result does not
 * depend on which lane happened to end first, on where it ran, or on whether the run was resumed.
 */
export class Board {
  readonly #driver: Driver;
  readonly #tasks: WorkerTask[];

  constructor(driver: Driver, tasks: WorkerTask[]) {
    this.#driver = driver;
    this.#tasks = tasks;
  }

  /** The merged tree, or undefined when a lane did not end well. */
  async run(): Promise<string | undefined> {
    const { terms, merger } = this.#driver;
    await this.#update(this.#tasks.filter(({ id }) => !laneIn(this.#driver.run, id)).map((task) => this.#lane(task)));
    for (;;) {
      const held = await this.#round();
      const { tree, clashes } = merger.merge(terms.origin, this.#steps(this.#with('done')));
      if (clashes.length + held.length > 0) await this.#redo(clashes.length > 0 ? clashes : held);
      else if (this.#with('done').length === this.#tasks.length) return tree;
      else break;
    }
    await this.#update(this.#with('waiting').map((task) => ({ ...this.#lane(task), status: 'skipped' })));
    return undefined;
  }

  /** The work of the lanes that ended well, and as much of the others' as fits with it. */
  salvage(): string {
    const { terms, merger } = this.#driver;
    return merger.merge(terms.origin, this.#steps([...this.#with('done'), ...this.#with('failed')])).tree;
  }

  /** Returns the conflicts that kept a lane from starting. */
  async #round(): Promise<Clash[]> {
    const { terms, merger, pool, run } = this.#driver;
    const held: Clash[] = [];
    const alone = this.#tasks.length === 1;
    const open = this.#tasks.filter((task) => this.#lane(task).status !== 'done');
    const nodes = open.map((task) => ({ ...task, task, after: this.#lane(task).after }));
    const pinned = this.#pin(byUrgency(nodes, 1), alone);
    await schedule(nodes, pool.capacity, async ({ task, after }, rank) => {
      await pinned.get(task.id);
      if (this.#lane(task).status === 'failed') return false;
      const { tree: from, clashes } =
        after.length === 1
          ? { tree: progressIn(run, after[0] ?? '').tree ?? terms.origin, clashes: [] }
          : merger.merge(terms.origin, this.#steps(this.#ancestors(task)));
      held.push(...clashes);
      if (clashes.length > 0) return false;
      const brief = (feedback?: string) => briefFor(this.#driver, task, { alone, feedback });
      // A lone task's check runs in Verification, with the others.
      const check = alone ? undefined : task.check;
      const passed = await runLane(this.#driver, {
        task,
        from,
        rank,
        alone,
        check,
        brief,
        reader: await readerOf(task),
      });
      // By then the next worker has started, and this process has nothing else to do.
      if (!alone) setTimeout(() => this.#foresee(task), LULL_MS).unref();
      return passed;
    });
    await Promise.all(pinned.values());
    return held;
  }

  /** Profiles are made one by one, most urgent first, so that most are made while the first workers are at work. */
  #pin(tasks: WorkerTask[], alone: boolean): Map<string, Promise<unknown>> {
    let last: Promise<unknown> = Promise.resolve();
    const pin = async (task: WorkerTask, turn: Promise<unknown>): Promise<void> => {
      await turn;
      await setImmediate();
      // A failure comes again when the lane asks for its brief.
      if (!this.#driver.context.signal.aborted) await profileOf(this.#driver, task, { alone }).catch(() => {});
    };
    return new Map(
      tasks.map((task) => {
        last = pin(task, last);
        return [task.id, last];
      }),
    );
  }

  /** The later lane of each conflict is done again on top of the earlier ones, and so are the lanes that built on it. */
  async #redo(clashes: Clash[]): Promise<void> {
    const { run } = this.#driver;
    const updates: Updates = {};
    const redone = new Set<string>();
    for (const task of this.#tasks) {
      const [lane, progress] = [this.#lane(task), progressIn(run, task.id)];
      const clash = clashes.find(({ id }) => id === task.id);
      if (!clash && !lane.after.some((id) => redone.has(id))) continue;
      redone.add(task.id);
      const file = laneFile(this.#driver, task.id, `${lane.attempts.length}.patch`);
      const patch = keepPatch(this.#driver, file, progress.from, progress.tree) ?? lane.patch;
      const attempts = lane.attempts.map((each) => (each === lane.attempts.at(-1) ? { ...each, patch } : each));
      const added = clash?.lanes.filter((id) => !lane.after.includes(id)) ?? [];
      const files = [...new Set([...(progress.follows?.files ?? []), ...(clash?.files ?? [])])];
      const said = { task: task.id, files: files.slice(0, 10).join(', ') };
      if (clash && added.length === 0) {
        const why = { message: messages.laneConflict(said), repairAction: messages.repairConflict() };
        const failure = { code: 'lane_conflict', subject: task.id, repairOwner: 'user', ...why } as const;
        Object.assign(updates, laneUpdate({ ...lane, attempts, patch, status: 'failed' }, { ...progress, failure }));
        continue;
      }
      const after = [...lane.after, ...added];
      const follows = clash ? { lanes: after.filter((id) => !waitsFor(task).includes(id)), files } : progress.follows;
      const again = { go: progress.go + 1, attempt: 1, follows };
      Object.assign(updates, laneUpdate({ ...lane, attempts, patch, after, status: 'waiting' }, again));
    }
    await record(this.#driver, updates);
  }

  #foresee(task: WorkerTask): void {
    try {
      for (const step of this.#steps([task])) this.#driver.merger.foresee(step);
    } catch {
      // The merge will meet the same fault, and report it.
    }
  }

  #lane(task: WorkerTask): Lane {
    return laneIn(this.#driver.run, task.id) ?? newLane(task, this.#driver.terms);
  }

  #with(status: Lane['status']): WorkerTask[] {
    return this.#tasks.filter((task) => this.#lane(task).status === status);
  }

  #ancestors(task: WorkerTask): WorkerTask[] {
    const found = new Set(this.#lane(task).after);
    for (const id of found) for (const earlier of laneIn(this.#driver.run, id)?.after ?? []) found.add(earlier);
    return this.#tasks.filter(({ id }) => found.has(id));
  }

  #steps(tasks: WorkerTask[]): Step[] {
    return tasks.flatMap((task) => {
      const { from, tree, unfinished } = progressIn(this.#driver.run, task.id);
      const to = unfinished ?? tree;
      return from && to ? [{ id: task.id, from, to, after: this.#lane(task).after }] : [];
    });
  }

  #update(lanes: Lane[]): Promise<void> {
    return record(this.#driver, Object.assign({}, ...lanes.map((lane) => laneUpdate(lane))));
  }
}
