import { existsSync } from 'node:fs';
import {
  type Context,
  type Contribution,
  type EventId,
  type EventName,
  type Events,
  idOf,
  isOff,
  type Plugin,
  type RunState,
  type RunView,
  touchedPaths,
} from '@keelson/contracts/kernel';
import {
  type Block,
  type Entry,
  type Fact,
  type FactOf,
  isStage,
  KeelsonError,
  type Mode,
  OutputLanguagePacket,
  type PacketType,
  type Stage,
  speech,
  TERMINAL,
  type Text,
} from '@keelson/protocol';
import { type Change, redact, type Workspace } from '@keelson/workspace';
import type { Bus } from './bus.ts';
import { blocksOf, checkedText, choiceFacts, factsOf } from './contribution.ts';
import { messages } from './messages.ts';
import type { PluginSlot } from './plugins.ts';
import type { RunLog } from './run-log.ts';
import type { RunStore } from './run-store.ts';

/** What the listeners to one event came to. Their facts are already in the log. */
export interface Heard {
  blocks: Block[];
  notes: Text[];
  skipped: Text[];
  /** Why a plugin failed, or did only a part of its job. */
  failures: Text[];
  keepOpen: boolean;
  partial?: Text;
}

export type Opening = Omit<FactOf<'run.opened'>, 'type' | 'id' | 'mode'>;

export interface RunParts {
  log: RunLog;
  bus: Bus;
  store: RunStore;
  plugins: readonly PluginSlot[];
  context: Omit<Context, 'options'>;
}

/** One run: its log, and the plugins that listen to it. The stage machine and the actions drive it. */
export class Run implements RunView {
  readonly log: RunLog;
  readonly plugins: readonly PluginSlot[];
  readonly #parts: RunParts;
  /** The Ctrl-C of the command that drives the run. Listeners hear it through their own signal. */
  interrupt?: AbortSignal;
  progress?: (line: string) => void;
  /** The tree that the run is about, when that is not whatever the files hold now. */
  tree?: string;
  #changesToTree?: Change[];
  /** The plugins' own events that are being heard now. */
  readonly #publishing: string[] = [];

  constructor(parts: RunParts) {
    this.log = parts.log;
    this.plugins = parts.plugins;
    this.#parts = parts;
  }

  get state(): RunState {
    const { state } = this.log;
    if (!state) throw new KeelsonError(messages.unreadableRun({ file: this.log.file }));
    return state;
  }

  get folder(): string {
    return this.log.folder;
  }

  get mode(): Mode {
    return this.#parts.context.project.mode;
  }

  get workspace(): Workspace {
    return this.#parts.context.workspace;
  }

  packet<Data>(type: PacketType<Data> | string): Data | undefined {
    return this.state.packets[idOf(type)]?.data as Data | undefined;
  }

  changes(): Change[] {
    const { base, touched } = this.state;
    if (touched?.length === 0) return [];
    if (!base) throw new KeelsonError(messages.noBase());
    if (this.tree) this.#changesToTree ??= this.workspace.changes(base, this.tree);
    const changes = this.#changesToTree?.slice() ?? this.workspace.changes(base, this.workspace.snapshot());
    if (!touched) return changes;
    const own = touchedPaths(this.state);
    return changes.filter(({ path, from }) => own.has(path) || (from !== undefined && own.has(from)));
  }

  entries(run?: string): Entry[] {
    return (run ? this.#parts.store.log(run) : this.log).entries();
  }

  *earlier(): Iterable<RunState> {
    const before = ({ previous }: RunState): RunState | undefined =>
      previous ? this.#parts.store.log(previous).state : undefined;
    for (let state = before(this.state); state; state = before(state)) yield state;
  }

  others(): RunState[] {
    return this.#parts.store.sessionStates().filter(({ id }) => id !== this.state.id);
  }

  async publish<Name extends EventName>(event: Name, payload: Events[Name]): Promise<Heard> {
    const heard: Heard = { blocks: [], notes: [], skipped: [], failures: [], keepOpen: false };
    const stage = isStage(event) ? event : undefined;
    speech().ofRun = () => this.packet(OutputLanguagePacket)?.language;
    // An interrupted run can still be closed, which takes Evolution.
    const interrupt = stage && stage !== 'Evolution' ? this.interrupt : undefined;
    const degrade = async (plugin: string, reason: Text, timedOut = false): Promise<void> => {
      interrupt?.throwIfAborted();
      heard.failures.push(reason);
      await this.degrade(plugin, event, reason, timedOut);
    };
    await this.#parts.bus.publish(event, payload, {
      skips: (plugin) => {
        const { onlyWith, idleWithout } = this.plugins.find(({ manifest }) => manifest.name === plugin)?.manifest ?? {};
        const record = idleWithout?.[event];
        if (record && this.state.records[plugin]?.[record] === undefined) return true;
        const { surface, project } = this.#parts.context;
        if (surface === 'hook' && onlyWith?.every((path) => !existsSync(`${project.root}/${path}`))) return true;
        // A listener that hangs would otherwise cost its whole time limit at every tool call.
        const hung = this.state.degraded.find(
          (past) => past.plugin === plugin && past.event === event && past.timedOut,
        );
        if (hung) heard.failures.push(hung.reason);
        return hung !== undefined;
      },
      context: (options, signal) => ({
        ...this.#parts.context,
        options,
        run: this,
        progress: this.progress,
        get signal() {
          return interrupt ? AbortSignal.any([signal(), interrupt]) : signal();
        },
      }),
      contribute: async (result, { plugin }) => {
        const contribution = result as Contribution;
        const { note, skipped, degraded, keepOpen, partial } = contribution;
        if (note) heard.notes.push(checkedText(note));
        if (skipped) heard.skipped.push(checkedText(skipped));
        if (keepOpen) heard.keepOpen = true;
        if (partial) heard.partial = checkedText(partial);
        await this.#record(contribution, plugin, stage);
        if (degraded) await degrade(plugin.name, checkedText(degraded));
      },
      object: async (result, { plugin }) => {
        // What a stage after Execution finds is repaired in Execution.
        const repairIn = stage === 'Critical' || stage === 'Fetch' || stage === 'Thinking' ? stage : 'Execution';
        const blocks = await blocksOf(result, plugin.name, repairIn);
        heard.blocks.push(...blocks.filter(({ repairWith = '' }) => !isOff(this.#parts.context, repairWith)));
      },
      fail: (plugin, { cause, timedOut }) =>
        degrade(plugin, messages.pluginFailed({ plugin, event, cause: redact(cause).slice(0, 500) }), timedOut),
    });
    interrupt?.throwIfAborted();
    return heard;
  }

  /** From an operation of `plugin`. */
  async contribute(contribution: Contribution, plugin: Plugin): Promise<void> {
    await this.#record(contribution, plugin);
    if (contribution.degraded) await this.degrade(plugin.name, 'operation', contribution.degraded);
  }

  async #record(contribution: Contribution, plugin: Plugin, stage?: Stage): Promise<void> {
    const choices = await choiceFacts(contribution, plugin, this.state, stage);
    const facts = await factsOf(contribution, plugin, this.mode, stage);
    const events = facts.filter((fact) => fact.type === 'event');
    if (events.some(({ event }) => this.#publishing.includes(event))) throw new KeelsonError(messages.eventLoop());
    await this.log.append(...facts.map((fact) => this.#held(fact)), ...choices);
    for (const { event, data } of events) {
      this.#publishing.push(event);
      await this.publish(event as EventId, { plugin: plugin.name, data }).finally(() => this.#publishing.pop());
    }
    for (const fact of choices) {
      const id = fact.type === 'choice.asked' ? fact.choice.id : fact.answer.choice;
      const choice = this.state.choices?.find((each) => each.id === id);
      if (choice && fact.type === 'choice.asked') await this.publish(fact.type, { choice });
      if (choice && fact.type === 'choice.answered') await this.publish(fact.type, { choice, answer: fact.answer });
    }
  }

  /** A closure is not held: it is given at the stop, and only if it is still true then. */
  #held(fact: Fact): Fact {
    const { host, closed } = this.state;
    const waits = fact.type === 'notice' && this.#parts.context.surface !== 'hook' && host !== TERMINAL && !closed;
    return waits ? { ...fact, held: true } : fact;
  }

  notice(text: Text): Fact {
    return this.#held({ type: 'notice', plugin: 'kernel', text });
  }

  /** The user hears once in a run of each part that failed. */
  async degrade(plugin: string, event: string, reason: Text, timedOut = false): Promise<void> {
    const same = this.state.degraded.filter((past) => past.plugin === plugin);
    if (same.some((past) => past.event === event && (past.timedOut || !timedOut))) return;
    const notice = this.notice(messages.degraded({ why: reason }));
    await this.log.append({ type: 'degraded', plugin, event, reason, timedOut }, ...(same.length > 0 ? [] : [notice]));
  }
}
