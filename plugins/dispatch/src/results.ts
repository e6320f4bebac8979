import type { Lane, WorkerResultPackets } from '@keelson/contracts/dispatch';
import type { Change, DataOf } from '@keelson/plugin-kit';

const MAX_LISTED_FILES = 1_000;
/** A packet holds at most 1 MB. */
const MAX_FILES_OF_ALL = 5_000;

/** Without a lane, the work was one task that one agent did. */
export function resultOf(changes: Change[], lane?: Lane, lanes = 1): DataOf<typeof WorkerResultPackets>[number] {
  return {
    task: lane?.task ?? 'task',
    attempt: lane?.attempts.at(-1)?.attempt ?? 1,
    status: lane?.status === 'failed' ? 'failed' : changes.length > 0 ? 'completed' : 'unchanged',
    fileCompletionList: changes
      .slice(0, Math.min(MAX_LISTED_FILES, MAX_FILES_OF_ALL / lanes))
      .map(({ path, status }) => ({ path, status })),
    schemaValidationAttempts: lane?.schemaValidationAttempts,
    usage: lane?.usage,
  };
}

export function toolCallsOf(lanes: Lane[]): Record<string, number> {
  const total: Record<string, number> = {};
  for (const { toolCalls = {} } of lanes.flatMap(({ attempts }) => attempts)) {
    for (const [kind, count] of Object.entries(toolCalls)) total[kind] = (total[kind] ?? 0) + count;
  }
  return total;
}
