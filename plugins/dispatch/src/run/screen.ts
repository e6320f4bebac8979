// Lines that stay, with a block of live lines below them where there is a terminal.

import { type Lane, totalUsage } from '@keelson/contracts/dispatch';
import { textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import { laneWords } from '../messages.ts';
import { laneLine, usageText } from './account.ts';

const FRAME_MS = 250;

export class Screen {
  readonly isLive = process.stdout.isTTY === true && process.env.TERM !== 'dumb';
  readonly #write: (text: string) => void;
  #lanes: (() => Lane[]) | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** How many live lines are on the screen. */
  #shown = 0;

  constructor(write: (text: string) => void) {
    this.#write = write;
  }

  readonly print = (line?: string): void => {
    const block = this.#block();
    // Live lines are cut at the edge and not wrapped, so that they can be counted.
    const live = block.length > 0 ? [`\x1b[?7l${block.join('\n')}\x1b[?7h`] : [];
    const erase = this.#shown > 0 ? `\r\x1b[${this.#shown}A\x1b[J` : '';
    const lines = [...(line === undefined ? [] : [line]), ...live];
    if (lines.length > 0 || erase) this.#write(lines.length > 0 ? erase + lines.join('\n') : `${erase}\x1b[1A`);
    this.#shown = block.length;
  };

  follow(lanes: () => Lane[]): void {
    if (!this.isLive) return;
    this.#lanes = lanes;
    this.#timer ??= setInterval(this.print, FRAME_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#lanes = this.#timer = undefined;
    this.print();
  }

  #block(): string[] {
    const all = this.#lanes?.() ?? [];
    const having = (wanted: Lane['status']): Lane[] => all.filter(({ status }) => status === wanted);
    const [running, waiting] = [having('running'), having('waiting')];
    if (running.length + waiting.length === 0) return [];
    const usage = totalUsage(all.map((lane) => lane.usage));
    const tally = laneWords.tally({ done: having('done').length, lanes: all.length, running: running.length });
    const lines = [...running, ...waiting].slice(0, Math.max(1, (process.stdout.rows || 24) - 4)).map((lane) => {
      const since = lane.status === 'running' && lane.attempts.at(-1)?.startedAt;
      const seconds = since && Math.floor((Date.now() - Date.parse(since)) / 1000);
      return laneLine(lane, all, since ? [laneWords.seconds({ seconds: seconds || 0 })] : []);
    });
    return [...lines, paint('dim', `  ${[tally, ...(usage ? [usageText(usage)] : [])].map(textOf).join(', ')}`)];
  }
}
