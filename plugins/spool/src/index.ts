import { definePlugin } from '@keelson/plugin-kit';
import { clearAway, handBack, noteJobs, outsideSpool, tellOfSpool } from './hooks.ts';
import { operations } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { STATE_FOLDER } from './places.ts';

export default definePlugin<Options>({
  name: 'spool',
  description: 'Runs code and verbs that are dropped into a folder, through the same gates as a tool call.',
  options: optionsSchema,
  onlyWith: [STATE_FOLDER],
  contribute: { prompt: (_, context) => tellOfSpool(context), 'tool.before': noteJobs, 'tool.after': handBack },
  object: { 'tool.before': outsideSpool },
  observe: { 'session.end': (_, context) => clearAway(context) },
  operations,
});
