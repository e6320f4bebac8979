import { textOf } from '@keelson/plugin-kit';
import { cutTo, tokensIn } from '@keelson/search';
import { caveatsOf, type Told } from './caveats.ts';
import { messages } from './messages.ts';

/** Less than this of a longer memory says too little to be of use. */
const MIN_EXCERPT_TOKENS = 40;

/** What the agent is told: as many of the memories as the budget holds, in order. Only the first is ever cut. */
export function briefing(
  memories: Told[],
  budget: number,
  preface = messages.preface(),
): { text: string; ids: string[] } {
  let text = textOf(preface);
  const ids: string[] = [];
  for (const memory of memories) {
    const line = `\n- [${memory.id}] ${caveatsOf(memory)}${memory.text.replace(/\s+/g, ' ')}`;
    const left = budget - tokensIn(text);
    if (tokensIn(line) <= left) text += line;
    else if (ids.length === 0 && left >= MIN_EXCERPT_TOKENS) text += cutTo(line, left);
    else continue;
    ids.push(memory.id);
  }
  return { text, ids };
}
