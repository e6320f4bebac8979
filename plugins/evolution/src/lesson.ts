// Keelson sees what failed. Only the agent that repaired it can say why.
import { isLane } from '@keelson/contracts/dispatch';
import { StatementsPacket } from '@keelson/contracts/spine';
import type { RunContext } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';

/** An agent is reading the output of its `finish`, and has given no lesson yet. */
export const canStateLesson = ({ run, surface }: RunContext): boolean =>
  surface === 'cli' && run.state.host !== TERMINAL && !isLane(run) && !run.packet(StatementsPacket)?.lesson;
