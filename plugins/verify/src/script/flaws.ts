import type { CheckOutcome } from '@keelson/contracts/verify';
import { textOf } from '@keelson/plugin-kit';
import { watches } from '@keelson/shell/checks';
import { messages } from '../messages.ts';
import type { Step } from './steps.ts';

export interface Flaw {
  outcome: CheckOutcome;
  reason: string;
}

const brief = (text: string): string => text.replace(/\s+/g, ' ').slice(0, 60);

/** Why a check's exit status would prove nothing, as far as its text tells. */
export function flawOf(steps: Step[]): Flaw | undefined {
  if (steps.some(({ words, hiddenBy }) => hiddenBy !== '&' && watches(words))) {
    return { outcome: 'watch_mode', reason: textOf(messages.watchMode()) };
  }
  const judges = steps.filter(({ role, delegates }) => role !== 'inert' && !delegates);
  if (judges.length === 0) return { outcome: 'cannot_fail', reason: textOf(messages.cannotFail()) };

  // A hidden clean-up or lint step is the project's own business, as long as something else decides.
  const hidden =
    steps.find(({ role, hiddenBy }) => role === 'tests' && hiddenBy) ??
    (judges.every(({ hiddenBy }) => hiddenBy) ? judges.at(-1) : undefined);
  if (!hidden?.hiddenBy) return undefined;
  const step = brief(hidden.words.join(' ')) || '…';
  return { outcome: 'masked', reason: textOf(messages.masked({ by: brief(hidden.hiddenBy), step })) };
}
