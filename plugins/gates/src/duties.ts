// The strict rules that are on, as the agent hears of them before it meets one.
import type { InstructionsApi } from '@keelson/contracts/skill';
import { type Context, defineMessages } from '@keelson/plugin-kit';
import { enforces, type Options, STRICT_RULES } from './options.ts';

const duties = defineMessages('gates.duty', {
  planAlways: 'State a plan with `keelson plan` before any edit.',
  plannedFilesOnly: 'Change only the files that the plan names.',
  cleanTree: 'After `keelson finish`, commit your work before you stop.',
  pushed: 'Push your commits before you stop.',
  codesearchOnly: 'Search with `keelson codesearch`, not with Grep or Glob.',
  evidenceFirst: 'Read the code before you make a list of tasks.',
});

export const dutiesIn = (context: Context<Options>): InstructionsApi => ({
  duties: STRICT_RULES.filter((rule) => enforces(context, rule)).map((rule) => duties[rule]()),
});
