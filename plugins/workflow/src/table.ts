// Gathers what the workflow does at one event, and keeps it from saying anything twice.

import { isBareDiff, isLane } from '@keelson/contracts/dispatch';
import type { PacketDraft } from '@keelson/contracts/kernel';
import type { Contribution, Text } from '@keelson/plugin-kit';
import { type Choice, TERMINAL } from '@keelson/protocol';
import type { Workflow } from './options.ts';
import { type Card, type Records, recordsIn } from './records.ts';

export interface Words {
  agent?: Text;
  user?: Text;
}

export class Table {
  readonly context: Workflow;
  readonly packets: PacketDraft[] = [];
  readonly choices: Choice[] = [];
  readonly dealt: Card[] = [];
  readonly #updates: Partial<Records> = {};
  readonly #agent: Text[] = [];
  readonly #user: Text[] = [];

  constructor(context: Workflow) {
    this.context = context;
  }

  get known(): Partial<Records> {
    return { ...recordsIn(this.context.run), ...this.#updates };
  }

  /** A worker's coordinator deals its cards, and a bare diff has nobody to deal them to. */
  get hasPlayers(): boolean {
    return !isLane(this.context.run) && !isBareDiff(this.context.run);
  }

  get inSession(): boolean {
    return this.context.run.state.host !== TERMINAL;
  }

  note(updates: Partial<Records>): void {
    Object.assign(this.#updates, updates, { watching: 1 });
  }

  /** True the first time in a run. */
  isNew(key: string): boolean {
    const { told = [] } = this.known;
    if (!told.includes(key)) this.note({ told: [...told, key] });
    return !told.includes(key);
  }

  say({ agent, user }: Words): void {
    if (this.context.project.mode === 'observe') return;
    if (agent) this.#agent.push(agent);
    if (user) this.#user.push(user);
  }

  deal(card: Card, words: Words = {}): void {
    this.dealt.push(card);
    this.note({ dealt: this.dealt });
    this.say(words);
  }

  contribution(): Contribution {
    return {
      packets: this.packets,
      choices: this.choices,
      context: this.#agent,
      notices: this.#user,
      records: this.#updates as Contribution['records'],
    };
  }
}
