import { BusinessFlowBlueprintPacket } from '@keelson/contracts/workflow';
import { definePlugin, provide, ReportSections } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';
import { hasConcerns } from './concerns.ts';
import { workflow } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { RouteJudgmentCard } from './packets.ts';
import { JUDGING_STAGES, PLUGIN, recordsIn } from './records.ts';

// Every prompt loads this file. So each listener first looks whether it has anything to do, and only then imports.
export default definePlugin<Options>({
  name: PLUGIN,
  description: 'Decides the phases, cards and roles of a run.',
  options: optionsSchema,
  provides: [BusinessFlowBlueprintPacket, RouteJudgmentCard],
  idleWithout: { stop: 'watching' },
  contribute: {
    Thinking: async (_, context) =>
      hasConcerns(context.run) ? (await import('./thinking.ts')).thinking(context) : undefined,
    'stage.ended': ({ stage, status }, context) =>
      status === 'blocked' && JUDGING_STAGES.includes(stage)
        ? import('./cards/failure.ts').then(({ afterFailure }) => afterFailure(context))
        : undefined,
    'run.closed': ({ verdict }, context) =>
      !(isDone(verdict) || verdict === 'answered') || recordsIn(context.run).owed
        ? import('./cards/failure.ts').then(({ offerAtClose }) => offerAtClose(verdict, context))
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
