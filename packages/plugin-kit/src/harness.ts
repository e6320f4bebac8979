import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  type CallResult,
  type Context,
  manifestOf,
  type PacketDraft,
  type Plugin,
  type Project,
  type RunControl,
  type Runs,
} from '@keelson/contracts/kernel';
import { checkPlugins, createKernel, type Kernel, type PluginSlot } from '@keelson/kernel';
import { type Action, type Decision, isStage, type Stage, type ToolCall } from '@keelson/protocol';

/** Project paths with their content. Null deletes the file. */
export type Files = Record<string, string | null>;

export interface HarnessSetup {
  /** Committed to a new git repository. */
  files?: Files;
  /** By plugin name. */
  options?: Record<string, unknown>;
  /** Names of plugins that are switched off. */
  off?: string[];
  /** Given to every run in their stage, in place of the plugins that provide them. */
  packets?: PacketDraft[];
  project?: Partial<Pick<Project, 'mode' | 'language' | 'checks'>>;
  env?: NodeJS.ProcessEnv;
}

/** One thing that the user or the agent does. A call that is not refused takes effect, and its end is reported. */
export type Step =
  | { prompt: string }
  | { read: string }
  | { edit: string; content?: string }
  /** The command is never run: `changes` stands for what it would do. */
  | { shell: string; changes?: Files; background?: boolean }
  | { stop: string; backgroundWork?: boolean }
  /** A change that no hook sees, such as the user's own. */
  | { outside: Files };

/** A plugin with any type of options. */
export type AnyPlugin = { [Key in keyof Plugin]: Key extends 'name' ? string : unknown };

const HOST = 'test';

/** The real kernel, log and git, in a scratch project with a scratch home. */
export class Harness {
  readonly project: Project;
  readonly #folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'keelson-harness-')));
  readonly #slots: PluginSlot[];
  readonly #env: NodeJS.ProcessEnv;
  #calls = 0;

  constructor(plugins: AnyPlugin[], setup: HarnessSetup = {}) {
    const [root, userHome] = [join(this.#folder, 'project'), join(this.#folder, 'home')];
    this.project = { root, userHome, home: join(userHome, '.keelson'), mode: 'balanced', ...setup.project };
    this.#env = { ...process.env, HOME: userHome, ...setup.env };
    this.#slots = [...(plugins as Plugin[]), standIn(setup.packets ?? [])].map((plugin) => ({
      manifest: manifestOf(plugin),
      load: async () => plugin,
      enabled: !setup.off?.includes(plugin.name),
      options: setup.options?.[plugin.name],
    }));
    // The plugins under test may need packets that nothing here provides.
    checkPlugins(this.#slots.map((slot) => ({ ...slot, manifest: { ...slot.manifest, needs: [] } })));
    for (const folder of [root, userHome]) mkdirSync(folder);
    this.write(setup.files ?? {});
    this.git('init', '-q');
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '--no-gpg-sign', '--no-verify', '-m', 'Start');
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      const path = resolve(this.project.root, name);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path, { recursive: true, force: true });
      else writeFileSync(path, content);
    }
  }

  git(...args: string[]): string {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    return execFileSync('git', [...identity, ...args], { cwd: this.project.root, encoding: 'utf8', stdio: 'pipe' });
  }

  /** Plays the steps, and returns the decision on each. */
  async play(steps: Step[], session = 'session'): Promise<Decision[]> {
    const decisions: Decision[] = [];
    for (const step of steps) decisions.push(await this.#play(step, session));
    return decisions;
  }

  handle(action: Action): Promise<Decision> {
    return this.#kernel('hook').handle(action);
  }

  /** Calls an operation as a command: from a session's shell, or else from the user's terminal. */
  call(operation: string, input: unknown = {}, session?: string): Promise<CallResult> {
    return this.#kernel('cli').call(operation, input, { caller: session ? { host: HOST, session } : undefined });
  }

  /** A session's present run, to read or to drive. */
  async run(session = 'session'): Promise<RunControl> {
    const run = (await this.#runs(session)).current();
    if (!run) throw new Error(`Session "${session}" has no run: play a prompt first.`);
    return run;
  }

  /** A whole run from the command line: `changes` are made after Thinking, and the run goes on through `through`. */
  async govern(request: string, changes: Files = {}, through: Stage = 'Evolution'): Promise<RunControl> {
    const run = await (await this.#runs()).open({ request, current: true });
    const early = through === 'Critical' || through === 'Fetch' || through === 'Thinking';
    if ((await run.advance(early ? through : 'Thinking')) && !early) {
      this.write(changes);
      await run.advance(through === 'Evolution' ? 'Verification' : through);
    }
    if (through === 'Evolution') await run.close();
    return run;
  }

  dispose(): void {
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async #runs(session?: string): Promise<Runs> {
    return (await this.call('harness-runs', {}, session)).output as Runs;
  }

  /** A new kernel each time, as each hook and command is a new process. */
  #kernel(surface: Context['surface']): Kernel {
    return createKernel({ project: this.project, plugins: this.#slots, surface, env: this.#env });
  }

  async #play(step: Step, session: string): Promise<Decision> {
    const where = { host: HOST, session, cwd: this.project.root };
    const use = async (use: Omit<ToolCall, 'id' | 'tool'>, changes: Files = {}): Promise<Decision> => {
      const id = `call-${++this.#calls}`;
      const call = { id, batch: id, tool: use.kind, ...use, paths: use.paths.map((path) => resolve(where.cwd, path)) };
      const before = await this.handle({ ...where, type: 'tool.before', call });
      if (before.outcome !== 'pass') return before;
      this.write(changes);
      const { context, notices } = await this.handle({ ...where, type: 'tool.after', call, outcome: 'ok' });
      return { outcome: 'pass', context: [...before.context, ...context], notices: [...before.notices, ...notices] };
    };
    if ('prompt' in step) return this.handle({ ...where, type: 'prompt', text: step.prompt });
    if ('read' in step) return use({ kind: 'read', paths: [step.read] });
    if ('shell' in step)
      return use({ kind: 'shell', paths: [], command: step.shell, background: step.background }, step.changes);
    if ('stop' in step)
      return this.handle({ ...where, type: 'stop', reply: step.stop, backgroundWork: !!step.backgroundWork });
    if ('edit' in step) {
      const content = step.content ?? `edit ${this.#calls}\n`;
      return use({ kind: 'edit', paths: [step.edit], content }, { [step.edit]: content });
    }
    // File times are coarse, and plugins tell by them who made a change.
    await setTimeout(15);
    this.write(step.outside);
    await setTimeout(15);
    return { outcome: 'pass', context: [], notices: [] };
  }
}

/** Provides the given packets, and hands the harness the same control of runs that any operation gets. */
function standIn(packets: PacketDraft[]): Plugin {
  const provides = packets.map(({ type }) => {
    if (typeof type === 'string' || !isStage(type.stage))
      throw new Error('Give the harness whole packet types, not ids.');
    return type;
  });
  const inStage = (stage: Stage) => () => ({ packets: packets.filter((_, index) => provides[index]?.stage === stage) });
  return {
    name: 'harness',
    provides,
    contribute: Object.fromEntries(provides.map(({ stage }) => [stage, inStage(stage)])),
    operations: [{ name: 'harness-runs', summary: '', run: (_, { runs }) => runs }],
  };
}
