import { definePlugin } from '@keelson/plugin-kit';
import { objectionToCall } from './gates/calls.ts';
import { beforeReview, beforeWorkers, keepOpenWhenPaused, objectionToStop } from './gates/ending.ts';
import { afterCall, atPrompt } from './gates/standing.ts';
import { operations } from './operations/index.ts';
import { type Options, optionsSchema } from './options.ts';
import { JOURNALS, PLAN_FILES, STATE_FOLDER } from './places.ts';

export default definePlugin<Options>({
  name: 'plan',
  description: 'Keeps prd.yml and mutables.yml, and holds work until its unknowns are witnessed.',
  options: optionsSchema,
  onlyWith: [STATE_FOLDER, ...PLAN_FILES, ...JOURNALS],
  contribute: {
    prompt: (_, context) => atPrompt(context),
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
  assets: async () => [(await import('./command.ts')).planningCommand],
});
