import type { Action, ToolCall } from '@keelson/protocol';

/** Turns the messages of a saved session into the actions that its hooks would have reported. */
export class Retelling {
  /** Where the next actions happen. */
  cwd = '';
  subagent?: string;
  readonly #host: string;
  readonly #actions: Action[] = [];
  readonly #calls = new Map<string, { call: ToolCall; cwd: string }>();
  /** The agent's last words, which were its stop unless a call follows them. */
  #stop?: Action;

  constructor(host: string) {
    this.#host = host;
  }

  get #where() {
    return { host: this.#host, session: 'replay', cwd: this.cwd, subagent: this.subagent };
  }

  prompt(text: string, shown: string[] = []): void {
    this.endTurn();
    this.#actions.push({ ...this.#where, type: 'prompt', text, shown });
  }

  reply(text: string): void {
    if (text) this.#stop = { ...this.#where, type: 'stop', reply: text, backgroundWork: false };
  }

  call(call: ToolCall, cwd = this.cwd): void {
    this.#stop = undefined;
    this.#calls.set(call.id, { call, cwd });
    this.#actions.push({ ...this.#where, cwd, type: 'tool.before', call });
  }

  result(id: unknown, failed: boolean): void {
    const made = this.#calls.get(String(id));
    if (made) this.#actions.push({ ...this.#where, ...made, type: 'tool.after', outcome: failed ? 'failed' : 'ok' });
  }

  /** A turn that the user cuts short has no stop. */
  endTurn({ interrupted = false } = {}): void {
    if (this.#stop && !interrupted) this.#actions.push(this.#stop);
    this.#stop = undefined;
  }

  actions(): Action[] {
    this.endTurn();
    return this.#actions;
  }
}
