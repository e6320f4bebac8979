import {
  LaneAssignmentPacket,
  LocalLanes,
  WorkerExecutionEvidence,
  WorkerResultPackets,
  WorkOrderPacket,
} from '@keelson/contracts/dispatch';
import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { exitCodeOf } from '@keelson/contracts/kernel';
import { PlanPacket } from '@keelson/contracts/spine';
import { defineOperation, definePlugin, type OperationContext, provide, type RunView } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { beginAsWorker } from './hosted/assignment.ts';
import { type Options, optionsSchema } from './options.ts';
import { orderSchema } from './order.ts';
import { recordsIn } from './records.ts';

const run = defineOperation({
  name: 'run',
  summary: 'Have workers do a task in copies of the project, and apply the result once it is verified',
  caller: 'shell',
  input: orderSchema,
  args: ['task'],
  run: async (order, context: OperationContext<Options>) => (await import('./run/govern.ts')).govern(order, context),
  present: ({ summary }) => summary,
  exitCode: (report) => exitCodeOf(report),
});

const lanes = defineOperation({
  name: 'lanes',
  summary: "Show a run's lanes",
  input: () =>
    z.object({
      run: z.optional(z.string()).check(z.describe("a run's id; the default is the latest")),
      brief: z.optional(z.string()).check(z.describe("print what this task's subagent needs to know")),
    }),
  args: ['run'],
  run: async (input, context: OperationContext<Options>) => (await import('./show-lanes.ts')).showLanes(input, context),
  present: ({ text }) => text,
});

/** Keelson starts the workers. Otherwise an agent does the work in its own host. */
const isOrdered = (view: RunView): boolean => recordsIn(view).terms !== undefined;

export default definePlugin<Options>({
  name: 'dispatch',
  description: "Runs a task's workers, and records the work of a run.",
  options: optionsSchema,
  provides: [WorkOrderPacket, PlanPacket, LaneAssignmentPacket, WorkerResultPackets, WorkerExecutionEvidence],
  contribute: {
    prompt: (_, context) => beginAsWorker(context),
    Thinking: async (_, context) =>
      context.run.packet(PlanPacket)?.tasks ? (await import('./hosted/stages.ts')).handOver(context) : undefined,
    Execution: async (_, context) =>
      isOrdered(context.run)
        ? (await import('./lanes/execution.ts')).execution(context.run)
        : (await import('./hosted/stages.ts')).recordWork(context),
  },
  object: {
    async Execution(_, { run }) {
      const failures = isOrdered(run) ? (await import('./lanes/execution.ts')).objectionsToWork(run) : [];
      return failures.map((objection) => ({ ...objection, failure: true }));
    },
  },
  // Each worker has a limit of its own.
  timeLimits: { Execution: Number.POSITIVE_INFINITY },
  services: [
    provide(ClosureLines, async () => ({ of: (await import('./hosted/stages.ts')).serialised })),
    provide(LocalLanes, (context) => ({
      open: async ({ workspace, capacity }) => (await import('./local/pool.ts')).openPool(context, workspace, capacity),
    })),
  ],
  operations: [run, lanes],
});
