import { isLane } from '@keelson/contracts/dispatch';
import { Graph } from '@keelson/contracts/graphify';
import type { Objection, ToolCall } from '@keelson/plugin-kit';
import { pathWithin } from '@keelson/workspace';
import { messages } from '../messages.ts';
import type { Gates } from '../options.ts';

const REPAIRS = new Map([
  ['Grep', messages.codesearchText],
  ['Glob', messages.codesearchFiles],
]);

/** The host's own search yields to `codesearch`, wherever that could stand in for it. */
export async function plainSearch({ tool, searched }: ToolCall, context: Gates): Promise<Objection[]> {
  const repair = REPAIRS.get(tool);
  // A worker may have no shell to run it in.
  if (!repair || isLane(context.run)) return [];
  const path = searched ? pathWithin(context.project.root, searched) : '';
  if (path === undefined || (path && context.workspace.ignored([path]).length > 0)) return [];
  if (!(await context.service(Graph))) return [];
  return [
    { code: 'use_codesearch', message: messages.plainSearch({ tool }), repairAction: repair(), returnToStage: 'Fetch' },
  ];
}
