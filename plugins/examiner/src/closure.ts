import type { RunView, Text } from '@keelson/plugin-kit';
import { isSetAside } from './dispute.ts';
import { messages } from './messages.ts';
import { recordsIn } from './records.ts';

export function closureLines(run: RunView): Text[] {
  const { examination, missed } = recordsIn(run);
  if (!examination) return missed ? [messages.missed({ why: missed })] : [];
  const { examiner, challenges } = examination;
  if (challenges.length === 0) return [examiner ? messages.foundNothing() : messages.notIndependent()];
  return challenges.map((challenge) => {
    const { quote, last } = challenge;
    if (isSetAside(challenge, run)) return messages.overruled({ quote });
    return last.passed ? messages.mended({ quote }) : messages.stillUnmet({ quote });
  });
}
