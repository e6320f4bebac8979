import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { INSTRUCTIONS } from './instructions.ts';
import { log } from './log.ts';
import { type Options, optionsSchema } from './options.ts';
import { report } from './report.ts';
import { runs } from './runs.ts';
import { pruneWhenDue } from './stats/due.ts';
import { prune, stats } from './stats/operations.ts';
import { status } from './status.ts';
import { why } from './why.ts';

export default definePlugin<Options>({
  name: 'report',
  description: 'Shows where a run stands, what happened in it, and what Keelson caught and cost across runs.',
  options: optionsSchema,
  observe: {
    'run.closed': (_, context) => pruneWhenDue(context, context.surface === 'cli'),
    'session.end': (_, context) => pruneWhenDue(context, true),
  },
  timeLimits: { 'run.closed': Number.POSITIVE_INFINITY },
  services: [provide(Instructions, () => INSTRUCTIONS)],
  operations: [status, runs, log, why, report, stats, prune],
});
