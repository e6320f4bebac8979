import {
  CapabilityGapPacket,
  DispatchBoard,
  defineOperation,
  definePlugin,
  OwnerDiscoveryPacket,
  RouteScoreBreakdown,
  WorkerTaskPackets,
} from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const route = defineOperation({
  name: 'route',
  summary: 'Rank the agents, skills and commands that could do a task',
  input: () => z.object({ task: z.string().check(z.describe('The task, in plain words')) }),
  args: ['task'],
  batch: true,
  run: async ({ task }, context) => (await import('./advise.ts')).advise(task, context),
  present: ({ explanation, candidates }) =>
    [
      ...explanation,
      '',
      ...candidates.map(({ score, name, kind, band }) => `${String(score).padStart(3)}  ${name} (${kind}, ${band})`),
    ].join('\n'),
});

export default definePlugin({
  name: 'route',
  description: 'Matches a task to the capability that should own it.',
  provides: [RouteScoreBreakdown, OwnerDiscoveryPacket, DispatchBoard, WorkerTaskPackets, CapabilityGapPacket],
  contribute: {
    Thinking: async (_, context) => (await import('./thinking.ts')).thinking(context),
  },
  operations: [route],
});
