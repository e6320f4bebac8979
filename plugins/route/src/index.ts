import { isBareDiff } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { CapabilityGapPacket, DispatchBoard, RouteScoreBreakdown, WorkerTaskPackets } from '@keelson/contracts/route';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { Advice, adviser, operations } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import {
  CapabilityInvocationTruthPacket,
  DegradedModePacket,
  OwnerDiscoveryPacket,
  ProjectCustomizationPacket,
} from './packets.ts';
import { isQuestion, nothingToBuild } from './question.ts';
import { AGENT_CHOICE, DEGRADED_CHOICE, ownRecords } from './records.ts';

export default definePlugin<Options>({
  name: 'route',
  description: 'Matches a task to the capability that should own it.',
  options: optionsSchema,
  provides: [
    RouteScoreBreakdown,
    OwnerDiscoveryPacket,
    DispatchBoard,
    WorkerTaskPackets,
    CapabilityGapPacket,
    CapabilityInvocationTruthPacket,
    ProjectCustomizationPacket,
    DegradedModePacket,
  ],
  contribute: {
    async Thinking(_, context) {
      const routed =
        isQuestion(context.run) || isBareDiff(context.run)
          ? nothingToBuild()
          : await (await import('./thinking.ts')).thinking(context);
      if (!ownRecords(context.run).proposed) return routed;
      const proposed = (await import('./creation/approval.ts')).putProposals(context);
      return { ...routed, choices: [...proposed, ...(routed.choices ?? [])] };
    },
    'stage.ended': ({ stage }, context) =>
      stage === 'Critical' && context.run.packet(TaskClassification)?.forced
        ? import('./forced.ts').then(({ announce }) => announce(context))
        : undefined,
    async Review(_, context) {
      if (isBareDiff(context.run)) return undefined;
      const { toolCalls } = context.run.state;
      if (isQuestion(context.run) && !toolCalls.subagent && !toolCalls.other) return undefined;
      return (await import('./review.ts')).review(context);
    },
    Evolution: async (_, context) => (await import('./learn.ts')).learn(context),
    async 'choice.answered'(event, context) {
      if (event.choice.id === DEGRADED_CHOICE) return (await import('./truth/degraded.ts')).answered(event, context);
      return event.choice.id.startsWith(AGENT_CHOICE)
        ? (await import('./creation/approval.ts')).answered(event, context)
        : undefined;
    },
  },
  // The first prompt after a change to a large collection indexes it.
  timeLimits: { Thinking: 20_000 },
  services: [provide(Advice, adviser)],
  operations,
  assets: async ({ options }) => (options.installAgents ? (await import('./owners/assets.ts')).shippedAgents() : []),
});
