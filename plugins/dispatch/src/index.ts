import {
  defineOperation,
  definePlugin,
  exitCodeOf,
  PlanPacket,
  WorkerExecutionEvidence,
  WorkerResultPackets,
  WorkOrderPacket,
} from '@keelson/plugin-kit';
import { execution, objectionToWork } from './execution.ts';
import { orderSchema } from './order.ts';

const run = defineOperation({
  name: 'run',
  summary: 'Have a worker do a task in a copy of the project, and apply the result once it is verified',
  caller: 'shell',
  input: orderSchema,
  args: ['task'],
  run: async (order, context) => (await import('./run.ts')).govern(order, context),
  present: ({ summary }) => summary,
  exitCode: (report) => exitCodeOf(report),
});

export default definePlugin({
  name: 'dispatch',
  description: "Runs a task's workers, and records the work of a run.",
  provides: [WorkOrderPacket, PlanPacket, WorkerResultPackets, WorkerExecutionEvidence],
  contribute: { Execution: (_, context) => execution(context) },
  object: { Execution: (_, { run }) => objectionToWork(run) },
  // Each worker has a limit of its own.
  timeLimits: { Execution: Number.POSITIVE_INFINITY },
  operations: [run],
});
