import { isLane } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import type { RunState } from '@keelson/contracts/kernel';
import type { Objection, ToolCall } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import { enforces, type Gates } from '../options.ts';

/** The hosts' tools for a list of things to do. */
const BOARDS = new Set(['TodoWrite', 'TaskCreate', 'TaskUpdate', 'update_plan']);

const hasLooked = ({ toolCalls }: Readonly<RunState>): boolean =>
  ['read', 'search', 'shell', 'subagent'].some((kind) => toolCalls[kind]);

/** A list of tasks that is written before anything has been looked at is a guess. */
export function boardFirst({ tool }: ToolCall, context: Gates): Objection | undefined {
  const { run } = context;
  if (!BOARDS.has(tool) || !enforces(context, 'evidenceFirst') || isLane(run)) return undefined;
  if (run.packet(TaskClassification)?.path === 'fast_path' || hasLooked(run.state)) return undefined;
  for (const earlier of run.earlier()) if (hasLooked(earlier)) return undefined;
  return {
    code: 'evidence_first',
    message: messages.boardFirst(),
    repairAction: messages.lookFirst(),
    returnToStage: 'Fetch',
  };
}
