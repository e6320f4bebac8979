import { type Context, defineMessages, textOf, type Workspace } from '@keelson/plugin-kit';
import { type Copy, checkOut, copyOf, fileKind, pathsOf } from '@keelson/workspace';
import type { Options } from '../options.ts';
import { Store } from '../running/store.ts';
import { runTrial, type Trial } from '../running/trial.ts';
import { mayRead } from './docs.ts';

const messages = defineMessages('verify', {
  inCopy: '{command} (in a copy)',
  stillRunning: 'Still running {command} after {seconds} s. What has passed is kept if this is interrupted.',
});

export interface BenchContext extends Context<Options> {
  signal: AbortSignal;
  progress?(line: string): void;
}

const FIRST_SIGN_MS = 15_000;
const NEXT_SIGN_MS = 30_000;

/** Runs checks on the workspace, or on other trees in one throwaway copy, which it owns. */
export class Bench {
  readonly context: BenchContext;
  readonly store: Store;
  /** No earlier evidence is reused. */
  readonly fresh: boolean;
  #copy?: { copy: Copy; tree: string };

  constructor(context: BenchContext, fresh = false) {
    this.context = context;
    this.store = new Store(context.workspace, context.surface === 'cli' ? process.env : undefined);
    this.fresh = fresh;
    process.once('exit', this.dispose);
  }

  get workspace(): Workspace {
    return this.context.workspace;
  }

  /** What `command` showed on these files, or on files that differ only in documentation that it cannot read. */
  earlier(command: string, tree: string): Trial | undefined {
    if (this.fresh) return undefined;
    const last = this.#last(command)?.tree;
    const trial =
      this.store.recall<Trial>([tree, command]) ??
      (last && this.#isAlike(command, last, tree) ? this.store.recall<Trial>([last, command]) : undefined);
    return trial && { ...trial, evidence: { ...trial.evidence, command, tree, reused: true } };
  }

  /** Makes a result of the workspace itself reusable for `tree`. A program that is missing may be there next time. */
  keep(trial: Trial, tree: string): void {
    const { command, outcome, durationMs } = trial.evidence;
    if (outcome === 'missing_program') this.store.forget([tree, command]);
    else this.store.remember([tree, command], trial);
    this.store.remember(['last', command], { tree, durationMs });
  }

  lastDurationOf(command: string): number | undefined {
    return this.#last(command)?.durationMs;
  }

  /** `tree` is the hash of the workspace as it is now. */
  here(command: string, tree: string): Promise<Trial> {
    return this.#run(command, this.workspace, tree);
  }

  inCopy(command: string, tree: string, timeoutSeconds?: number): Promise<Trial> {
    return this.#run(command, this.copyAt(tree), tree, timeoutSeconds);
  }

  copyAt(tree: string): Workspace {
    if (this.#copy && this.#copy.tree !== tree) checkOut(this.#copy.copy.workspace, tree);
    this.#copy = { copy: this.#copy?.copy ?? copyOf(this.workspace, tree), tree };
    return this.#copy.copy.workspace;
  }

  readonly dispose = (): void => {
    process.off('exit', this.dispose);
    this.#copy?.copy.remove();
    this.#copy = undefined;
  };

  #last(command: string): { tree: string; durationMs: number } | undefined {
    return this.store.hint(['last', command]);
  }

  #isAlike(command: string, earlier: string, tree: string): boolean {
    const { workspace } = this;
    // The earlier tree may have been pruned.
    if (!workspace.git(['cat-file', '--batch-check'], { input: earlier }).includes(' tree ')) return false;
    const paths = pathsOf(workspace.changes(earlier, tree));
    return paths.length > 0 && paths.every((path) => fileKind(path) === 'docs') && !mayRead(command, paths, workspace);
  }

  async #run(command: string, workspace: Workspace, tree: string, timeoutSeconds?: number): Promise<Trial> {
    const { options, signal, progress } = this.context;
    const shown = workspace === this.workspace ? command : textOf(messages.inCopy({ command }));
    const started = performance.now();
    const sign = (): void => {
      progress?.(
        textOf(messages.stillRunning({ command: shown, seconds: Math.round((performance.now() - started) / 1000) })),
      );
      timer = setTimeout(sign, NEXT_SIGN_MS);
    };
    let timer = setTimeout(sign, FIRST_SIGN_MS);
    try {
      return await runTrial(command, {
        workspace,
        tree,
        signal,
        options: { ...options, timeoutSeconds: timeoutSeconds ?? options.timeoutSeconds },
      });
    } finally {
      clearTimeout(timer);
    }
  }
}
