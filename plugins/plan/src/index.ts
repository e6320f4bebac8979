import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { objectionToCall } from './gates/calls.ts';
import { beforeReview, beforeWorkers, keepOpenWhenPaused, objectionToStop } from './gates/ending.ts';
import { adoptUnknowns } from './gates/planned.ts';
import { afterCall, afterCompaction, atPrompt } from './gates/standing.ts';
import { instructionsFor } from './instructions.ts';
import { operations } from './operations/index.ts';
import { type Options, optionsSchema } from './options.ts';
import { TRACES } from './places.ts';

export default definePlugin<Options>({
  name: 'plan',
  description: 'Keeps prd.yml and mutables.yml, and holds work until its unknowns are witnessed.',
  options: optionsSchema,
  onlyWith: TRACES,
  contribute: {
    prompt: (_, context) => atPrompt(context),
    'session.start': afterCompaction,
    Thinking: (_, { run }) => adoptUnknowns(run),
    'tool.after': afterCall,
    stop: (_, context) => keepOpenWhenPaused(context),
  },
  object: {
    'tool.before': objectionToCall,
    stop: objectionToStop,
    Thinking: (_, context) => beforeWorkers(context),
    Execution: (_, context) => beforeReview(context),
  },
  operations,
  services: [
    provide(Instructions, instructionsFor),
    provide(ClosureLines, async ({ project }) => (await import('./closure.ts')).closureLines(project.root)),
  ],
  assets: async () => [(await import('./command.ts')).planningCommand],
});
