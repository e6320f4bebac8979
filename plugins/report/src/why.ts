import { UNFINISHED } from '@keelson/contracts/gates';
import { type WordedBlock, wordBlock } from '@keelson/contracts/kernel';
import { defineOperation, textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import type { Ruling } from '@keelson/protocol';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { runField } from './run-input.ts';

interface Why {
  run: string | null;
  block: (WordedBlock & { ruling: Ruling; event: string; at: string; waive: string }) | null;
}

/** A block is usually asked about after the turn, when a later prompt may have opened another run. */
const RUNS_SEARCHED = 10;

export const why = defineOperation({
  name: 'why',
  summary: 'Explain the last block: its rule, and how to repair or waive it',
  input: () => z.object({ run: runField() }),
  args: ['run'],
  run({ run: given }, { runs }): Why {
    const id = given ?? runs.latest();
    if (!id) return { run: null, block: null };
    const run = runs.get(id);
    let { state } = run;
    let searched = 0;
    for (const earlier of state.lastBlock || given ? [] : run.earlier()) {
      if (earlier.lastBlock) state = earlier;
      if (earlier.lastBlock || ++searched >= RUNS_SEARCHED) break;
    }
    if (!state.lastBlock) return { run: state.id, block: null };
    const { block, ...how } = state.lastBlock;
    // A stop that is refused after a failed finish only repeats that failure.
    const { code } = (block.code === UNFINISHED && state.blocks[0]) || block;
    return { run: state.id, block: { ...wordBlock(block), ...how, waive: `keelson waive ${code}` } };
  },
  present({ run, block }) {
    if (!block) return textOf(run ? messages.noBlock({ run }) : messages.noRuns());
    const { code, plugin, ruling, at, message, repairOwner: owner, repairAction: action, waive: command } = block;
    const rule = textOf(messages.rule({ code, plugin, ruling: messages[ruling](), at }));
    return [paint('bold', rule), message, messages.repair({ owner, action }), messages.waive({ command })]
      .map(textOf)
      .join('\n');
  },
});
