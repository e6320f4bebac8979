import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { TaskClassification } from '@keelson/contracts/intake';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide, ReportSections } from '@keelson/plugin-kit';
import { beginResearch, researchPlanned } from './fetch.ts';
import { operations } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { ContentEvidencePacket, CrossValidationPacket } from './packets.ts';
import { instructionsIn, uncheckedFacts } from './told.ts';

const gate = () => import('./gate.ts');

export default definePlugin<Options>({
  name: 'research',
  description: 'Holds claims about the outside world to sources that were seen being read.',
  options: optionsSchema,
  needs: [TaskClassification, FetchPacket],
  provides: [ContentEvidencePacket, CrossValidationPacket],
  idleWithout: { 'tool.before': 'guarding', 'tool.after': 'watching', stop: 'watching', Verification: 'guarding' },
  contribute: {
    Fetch: (_, context) => beginResearch(context),
    Thinking: (_, context) => researchPlanned(context),
    'tool.after': async (action, context) => (await import('./observe.ts')).noteCall(action, context),
    stop: async (stop, context) => (await gate()).tellUser(stop, context),
  },
  object: {
    'tool.before': async (action, context) => (await gate()).objectionToCall(action, context),
    stop: async (stop, context) => (await gate()).objectionToStop(stop, context),
    Verification: async (_, context) => (await gate()).objectionToEnd(context),
  },
  services: [
    provide(Instructions, instructionsIn),
    provide(ClosureLines, () => ({ of: uncheckedFacts })),
    provide(ReportSections, async () => ({ of: (await import('./sections.ts')).sectionsOf })),
  ],
  operations,
});
