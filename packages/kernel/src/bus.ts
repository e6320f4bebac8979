import { runInNewContext } from 'node:vm';
import {
  type EventName,
  type Events,
  LISTENER_KINDS,
  type ListenerKind,
  type RunContext,
} from '@keelson/contracts/kernel';
import { causeOf, defineMessages, errnoOf, textOf } from '@keelson/protocol';
import { EventEmitter } from 'eventemitter3';
import { inOrder } from './order.ts';
import type { Loaded, PluginSlot, Plugins } from './plugins.ts';

const words = defineMessages('kernel', { timeUp: 'no answer in {limit} ms' });

/** The publisher's side of an event. */
export interface Receiver {
  skips(plugin: string): boolean;
  context(options: unknown, signal: () => AbortSignal): RunContext;
  /** Each is awaited before the next listener runs, and a throw counts as that plugin's failure. */
  contribute(result: unknown, from: Loaded): Promise<void>;
  object(result: unknown, from: Loaded): Promise<void>;
  fail(plugin: string, failure: { cause: string; timedOut: boolean }): Promise<void>;
}

type Listener<Name extends EventName> = (payload: Events[Name], context: RunContext) => unknown;

const LOAD_LIMIT_MS = 5_000;

/** A tool hook holds up the agent, so its listeners get less time. */
const defaultTimeLimit = (event: EventName): number => (event.startsWith('tool.') ? 2_000 : 5_000);

class TimeUp extends Error {}

/**
 * eventemitter3 neither awaits listeners nor returns their results, and one throw skips the rest. So the listeners
 * that it holds only report for duty, and the bus then calls them one at a time, each within a time limit.
 */
export class Bus {
  readonly #emitter = new EventEmitter<Record<`${ListenerKind} ${EventName}`, [PluginSlot[]]>>();
  readonly #plugins: Plugins;

  constructor(plugins: Plugins) {
    this.#plugins = plugins;
    for (const slot of plugins.enabled) {
      for (const kind of LISTENER_KINDS) {
        for (const event of slot.manifest.listens[kind]) this.#emitter.on(`${kind} ${event}`, (due) => due.push(slot));
      }
    }
  }

  async publish<Name extends EventName>(event: Name, payload: Events[Name], receiver: Receiver): Promise<void> {
    for (const kind of LISTENER_KINDS) {
      const due: PluginSlot[] = [];
      this.#emitter.emit(`${kind} ${event}`, due);
      for (const slot of inOrder(due, event)) {
        if (receiver.skips(slot.manifest.name)) continue;
        try {
          await this.#call(slot, kind, event, payload, receiver);
        } catch (error) {
          await receiver.fail(slot.manifest.name, { cause: causeOf(error), timedOut: error instanceof TimeUp });
        }
      }
    }
  }

  async #call<Name extends EventName>(
    slot: PluginSlot,
    kind: ListenerKind,
    event: Name,
    payload: Events[Name],
    receiver: Receiver,
  ): Promise<void> {
    const loading = this.#plugins.load(slot);
    const loaded = await (slot.external ? withinLimit(LOAD_LIMIT_MS, loading) : loading);
    const listener = loaded.plugin[kind]?.[event] as Listener<Name> | undefined;
    const limit = loaded.plugin.timeLimits?.[event] ?? defaultTimeLimit(event);
    let controller: AbortController | undefined;
    const context = receiver.context(loaded.options, () => {
      controller ??= new AbortController();
      return controller.signal;
    });
    const call = (): unknown => listener?.(payload, context);
    try {
      const started = slot.external ? interruptibly(limit, call) : call();
      // A timer costs a tool hook a tenth of its time, and the built-in listeners there wait for nothing.
      const timed = started instanceof Promise && (slot.external || !event.startsWith('tool.'));
      const result = await (timed ? withinLimit(limit, started) : started);
      if (kind !== 'observe' && result) await receiver[kind](result, loaded);
    } catch (error) {
      controller?.abort();
      throw error;
    }
  }
}

function withinLimit<Value>(limit: number, work: Promise<Value>): Promise<Value> {
  if (!Number.isFinite(limit)) return work;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new TimeUp(textOf(words.timeUp({ limit })))), limit);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A timer cannot fire during a busy loop, but V8 can end one. This covers a listener up to its first `await`. */
function interruptibly(limit: number, call: () => unknown): unknown {
  if (!Number.isFinite(limit)) return call();
  try {
    return runInNewContext('call()', { call }, { timeout: limit });
  } catch (error) {
    throw errnoOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new TimeUp(textOf(words.timeUp({ limit }))) : error;
  }
}
