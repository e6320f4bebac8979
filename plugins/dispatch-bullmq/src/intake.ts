// BullMQ's own loop counts a job until it is complete. This one takes the next as soon as a slot is free, so that a
// slot does not stand idle while its last result is on its way to the remote.
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Worker } from 'bullmq';

const PAUSE_AFTER_ERROR_MS = 1_000;

export class Intake {
  /** The tokens of the jobs that have a slot. */
  readonly #seated = new Set<string>();
  readonly #inHand = new Set<Promise<unknown>>();
  #wake = (): void => {};

  /** The job no longer needs its slot. */
  free(token: string): void {
    this.#seated.delete(token);
    this.#wake();
  }

  /** Resolves once every job in hand is done or given back. */
  drained(): Promise<unknown> {
    return Promise.all(this.#inHand);
  }

  async run(worker: Worker, slots: number, stop: AbortSignal, note: (error: unknown) => void): Promise<void> {
    await worker.startStalledCheckTimer().catch(note);
    while (!stop.aborted) {
      if (this.#seated.size >= slots) {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        continue;
      }
      const token = randomUUID();
      const job = await worker.getNextJob(token).catch((error) => setTimeout(PAUSE_AFTER_ERROR_MS, note(error)));
      if (!job) continue;
      this.#seated.add(token);
      const processed = worker.processJob(job, token, () => false).catch(note);
      this.#inHand.add(processed);
      void processed.then(() => {
        this.#inHand.delete(processed);
        this.free(token);
      });
    }
  }
}
