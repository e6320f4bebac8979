// Who last wrote a file that is no longer as the agent saw it. Asked only before a refusal, so it may read the logs.
import { join } from 'node:path';
import type { Entry, FactOf, ToolCall } from '@keelson/protocol';
import { entryAt } from '@keelson/workspace';
import { looksFamiliar, runsOfSession } from '../knowledge.ts';
import type { Gates } from '../options.ts';
import { reachOf } from '../reach.ts';

/** A file's time comes from a coarser clock than the log's, and can be this much behind it. */
const CLOCK_TICK_MS = 10;

/** `arrived`: a command of the agent's brought it from another commit, so the agent has not seen what it holds. */
export type Rewriter = { by: 'agent' | 'other' } | { by: 'arrived'; command: string };

/** The calls that had begun by then, and ended later. */
function callsAt(time: number, entries: Entry[]): FactOf<'action'>[] {
  const actions = entries.filter((entry) => entry.type === 'action');
  const endedLater = new Set(
    actions.flatMap(({ action, id, at }) => (action === 'tool.after' && Date.parse(at) + 1 >= time ? id : [])),
  );
  return actions.filter(
    ({ action, id, at }) => action === 'tool.before' && endedLater.has(id) && Date.parse(at) - CLOCK_TICK_MS <= time,
  );
}

export async function rewriterOf(path: string, context: Gates): Promise<Rewriter> {
  const { run, project } = context;
  const time = entryAt(join(project.root, path))?.mtimeMs ?? 0;
  const then = runsOfSession(context).find(({ openedAt }) => Date.parse(openedAt) <= time);
  for (const { id = '', tool = '', kind, text: command } of then ? callsAt(time, run.entries(then.id)) : []) {
    if (kind !== 'shell' && kind !== 'other') continue;
    const call: ToolCall = { id, tool, kind, command, paths: [] };
    const { shell, sweep, callsKeelson, writes } = await reachOf(call, project.root, context);
    if (shell?.syncs && !looksFamiliar(context, path)) return { by: 'arrived', command: command ?? tool };
    if (shell?.syncs || sweep || callsKeelson || writes.includes(path)) return { by: 'agent' };
  }
  return { by: 'other' };
}
