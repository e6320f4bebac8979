import { IntentPacket } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, type RunView, textOf } from '@keelson/plugin-kit';
import { messages } from './messages.ts';

const NAMED_FILES = 8;

/** After compaction or a restart, the agent no longer knows that it has a run to finish. */
export function whereItStands(run: RunView): Contribution | undefined {
  const { closed, touched = [], blocks, request } = run.state;
  const plan = run.packet(PlanPacket);
  if (closed || (touched.length === 0 && !plan)) return undefined;
  const goal = (plan?.outcome ?? run.packet(IntentPacket)?.realIntent ?? request).replace(/\s+/g, ' ').slice(0, 200);
  const files = touched
    .slice(-NAMED_FILES)
    .map(({ path }) => path)
    .join(', ');
  const why = blocks[0] && textOf(blocks[0].message).split('\n')[0];
  const lines = [
    messages.standing({ goal }),
    files && messages.changedSoFar({ files }),
    plan && messages.planStands(),
    why && messages.lastFailure({ why }),
    messages.endWithFinish(),
  ];
  return { context: [lines.flatMap((line) => (line ? textOf(line) : [])).join('\n')] };
}
