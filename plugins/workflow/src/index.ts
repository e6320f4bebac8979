import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import { definePlugin, provide, ReportSections } from '@keelson/plugin-kit';
import { concernsOf } from './concerns.ts';
import { workflow } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import {
  BusinessPhasePlanPacket,
  CardPlanPacket,
  CleanupLayersPacket,
  ProjectAgentBlueprintPacket,
  RouteJudgmentCard,
} from './packets.ts';
import { JUDGING_STAGES, PLUGIN, recordsIn } from './records.ts';

// Every prompt loads this file. So each listener first looks whether it has anything to do, and only then imports.
export default definePlugin<Options>({
  name: PLUGIN,
  description: 'Decides the phases, cards and lanes of a run.',
  options: optionsSchema,
  provides: [
    BusinessFlowBlueprintPacket,
    ProjectAgentBlueprintPacket,
    RouteJudgmentCard,
    CleanupLayersPacket,
    BusinessPhasePlanPacket,
    CardPlanPacket,
  ],
  idleWithout: { stop: 'watching' },
  contribute: {
    Thinking(_, context) {
      const concerns = concernsOf(context.run);
      return concerns && import('./thinking.ts').then(({ thinking }) => thinking(concerns, context));
    },
    'stage.ended': ({ stage, status }, context) =>
      status === 'blocked' && JUDGING_STAGES.includes(stage)
        ? import('./cards/failure.ts').then(({ afterFailure }) => afterFailure(context))
        : undefined,
    'run.closed': ({ verdict }, context) =>
      verdict !== 'answered' || recordsIn(context.run).watching
        ? import('./closing.ts').then(({ atClose }) => atClose(verdict, context))
        : undefined,
    stop: async (stop, context) => (await import('./stop.ts')).atStop(stop, context),
  },
  object: {
    Thinking: (_, context) =>
      recordsIn(context.run).held && import('./cards/hold.ts').then(({ declinedFiles }) => declinedFiles(context)),
  },
  services: [
    provide(ReportSections, async ({ project }) => {
      const { sectionsOf } = await import('./sections.ts');
      return { of: (run) => sectionsOf(run, project.root) };
    }),
  ],
  operations: [workflow],
});
