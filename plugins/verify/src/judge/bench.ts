import { type Context, defineMessages, textOf, type Workspace } from '@keelson/plugin-kit';
import { type Copy, copyOf } from '@keelson/workspace';
import type { Options } from '../options.ts';
import { recall, recallOnOldCode, remember, rememberOnOldCode } from '../running/store.ts';
import { runTrial, type Trial } from '../running/trial.ts';

const messages = defineMessages('verify', { onOldCode: '{command} (on the old code)' });

export interface BenchContext extends Context<Options> {
  signal: AbortSignal;
  progress?(line: string): void;
}

/** Runs checks on the workspace, or on other trees in throwaway copies, which it owns. */
export class Bench {
  readonly context: BenchContext;
  readonly #fresh: boolean;
  readonly #copies = new Map<string, Copy>();

  /** With `fresh`, no earlier evidence is reused. */
  constructor(context: BenchContext, fresh = false) {
    this.context = context;
    this.#fresh = fresh;
    process.once('exit', this.dispose);
  }

  get workspace(): Workspace {
    return this.context.workspace;
  }

  /** `tree` is the hash of the workspace as it is now. */
  async here(command: string, tree: string): Promise<Trial> {
    return this.#earlier(command, tree) ?? this.#run(command, this.workspace, tree);
  }

  async inCopy(command: string, tree: string): Promise<Trial> {
    const earlier = this.#earlier(command, tree);
    if (earlier) return earlier;
    const copy = this.#copies.get(tree) ?? copyOf(this.workspace, tree);
    this.#copies.set(tree, copy);
    return this.#run(command, copy.workspace, tree);
  }

  /** `tree` holds the old code with the new tests. */
  async onOldCode(command: string, tree: string): Promise<Trial> {
    const earlier = this.#fresh ? undefined : recallOnOldCode(this.workspace, command, tree);
    const trial = earlier ?? (await this.inCopy(command, tree));
    if (!earlier) rememberOnOldCode(this.workspace, trial);
    return trial;
  }

  /** Makes a result reusable for `tree`. A copy's never is: it ran on build output that belongs to another tree. */
  keep(trial: Trial, tree: string): void {
    remember(this.workspace, trial, tree);
  }

  readonly dispose = (): void => {
    process.off('exit', this.dispose);
    for (const copy of this.#copies.values()) copy.remove();
    this.#copies.clear();
  };

  #earlier(command: string, tree: string): Trial | undefined {
    return this.#fresh ? undefined : recall(this.workspace, command, tree);
  }

  #run(command: string, workspace: Workspace, tree: string): Promise<Trial> {
    const { options, signal, progress } = this.context;
    progress?.(`$ ${workspace === this.workspace ? command : textOf(messages.onOldCode({ command }))}`);
    return runTrial(command, { workspace, tree, options, signal });
  }
}
