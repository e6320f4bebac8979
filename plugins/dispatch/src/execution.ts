// The Execution stage: the workers of a work order, or the record of what an agent did in its host.
import { join } from 'node:path';
import {
  type Change,
  type Contribution,
  type Objection,
  PlanPacket,
  packet,
  type RunContext,
  type RunView,
  textOf,
  WorkerExecutionEvidence,
  WorkerResultPackets,
  type WorkerTask,
  WorkerTaskPackets,
  WorkOrderPacket,
} from '@keelson/plugin-kit';
import { pathWithin, readOutput, redact, runCommand } from '@keelson/workspace';
import { briefFor } from './brief.ts';
import { leftBehind, withoutCaches } from './leftovers.ts';
import { messages } from './messages.ts';
import { type Records, recordsIn } from './records.ts';

const OUTPUT_TAIL_BYTES = 1_500;
const MAX_LISTED_FILES = 1_000;

const resultOf = (task: string, attempt: number, changes: Change[], failed = false) => ({
  task,
  attempt,
  status: failed ? ('failed' as const) : changes.length > 0 ? ('completed' as const) : ('unchanged' as const),
  fileCompletionList: changes.slice(0, MAX_LISTED_FILES).map(({ path, status }) => ({ path, status })),
});

export function execution(context: RunContext): Contribution | Promise<Contribution> {
  const { run } = context;
  const { assignment } = recordsIn(run);
  if (assignment) return work(assignment, context);
  const changes = run.changes();
  const evidence = { toolCalls: run.state.toolCalls, commands: [] };
  return {
    packets: [
      packet(WorkerResultPackets, [resultOf('task', 1, changes)], 'observed'),
      packet(WorkerExecutionEvidence, evidence, 'observed'),
    ],
    ...(changes.length > 0
      ? { note: messages.changed({ count: changes.length }) }
      : { skipped: messages.nothingChanged() }),
  };
}

/** The route lays the tasks out. Without it, they are the plan's, or the whole request is one. */
function tasksOf(run: RunView): WorkerTask[] {
  const routed = run.packet(WorkerTaskPackets);
  if (routed?.length) return routed;
  const planned = run.packet(PlanPacket)?.tasks?.map((task) => ({ dependsOn: [], ...task }));
  return planned?.length ? planned : [{ id: 'task', subject: run.state.request, files: [], dependsOn: [] }];
}

/** One lane: each task runs after the one before, and sees its result. */
async function work(
  { attempt, timeoutMs, feedback }: Records['assignment'],
  context: RunContext,
): Promise<Contribution> {
  const { run, workspace, project, signal } = context;
  const commands = [...(recordsIn(run).commands ?? [])];
  const results = [];
  const ignoredBefore = workspace.ignoredEntries();
  let tree = workspace.snapshot();
  for (const task of tasksOf(run)) {
    const command = task.exec ?? run.packet(WorkOrderPacket)?.exec ?? '';
    const outputFile = join(run.folder, `worker-${commands.length + 1}.log`);
    const env = { KEELSON_TASK: task.id, KEELSON_ATTEMPT: String(attempt) };
    const ended = await runCommand(workspace, {
      command,
      outputFile,
      timeoutMs,
      signal,
      env,
      input: briefFor(task, run, feedback),
    });
    commands.push({
      task: task.id,
      attempt,
      command: redact(command),
      ...ended,
      outputFile: pathWithin(project.root, outputFile) ?? outputFile,
    });
    const before = tree;
    tree = withoutCaches(workspace, before);
    results.push(resultOf(task.id, attempt, workspace.changes(before, tree), ended.exitCode !== 0));
    if (ended.exitCode !== 0) break;
  }
  return {
    packets: [
      packet(WorkerResultPackets, results, 'observed'),
      packet(WorkerExecutionEvidence, { toolCalls: {}, commands }, 'observed'),
    ],
    findings: leftBehind(workspace, ignoredBefore),
    records: { commands, tree } satisfies Partial<Records>,
    note: messages.workerChanged({ attempt, count: run.changes().length }),
  };
}

export function objectionToWork(run: RunView): Objection | undefined {
  const { assignment, commands = [], tree } = recordsIn(run);
  const last = commands.at(-1);
  if (!assignment || !last) return undefined;
  if (last.exitCode === 0) {
    const unchanged = {
      code: 'worker_unchanged',
      message: messages.unchanged(),
      repairAction: messages.repairUnchanged(),
    };
    return tree === run.state.base ? { ...unchanged, repairOwner: 'user' } : undefined;
  }
  const { task, exitCode, timedOut, outputFile: file } = last;
  const tail = redact(readOutput(join(run.folder, `worker-${commands.length}.log`), OUTPUT_TAIL_BYTES)).trim();
  const output = tail && `\n${tail}`;
  const ending = textOf(exitCode === null ? messages.killed() : messages.exitStatus({ status: exitCode }));
  return {
    code: 'worker_failed',
    subject: task,
    message: timedOut
      ? messages.timedOut({ task, seconds: assignment.timeoutMs / 1000, output })
      : messages.crashed({ task, ending, output }),
    repairAction: messages.repairWorker({ file }),
    repairOwner: 'user',
  };
}
