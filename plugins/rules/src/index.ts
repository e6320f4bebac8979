import { isLane } from '@keelson/contracts/dispatch';
import { firstTouched, IDLE_UNLESS_WATCHING, Rules } from '@keelson/contracts/rules';
import { Instructions } from '@keelson/contracts/skill';
import { type ActionOf, type Contribution, definePlugin, provide } from '@keelson/plugin-kit';
import { typedCommand } from '@keelson/plugin-kit/host';
import { commands } from './commands.ts';
import { instructionsFor } from './instructions.ts';
import { type InRun, type Options, optionsSchema, RULES } from './options.ts';
import { tools } from './protocol/tools.ts';
import { unsubmitted } from './submission.ts';

const deliver = () => import('./deliver.ts');

async function onCall(
  action: ActionOf<'tool.before' | 'tool.after'>,
  context: InRun,
): Promise<Contribution | undefined> {
  const touched = firstTouched(action, context, RULES);
  if (!touched) return undefined;
  const told = await (await deliver()).atTouch(touched.ids, context, action.subagent);
  return { ...told, records: { ...told.records, ...touched.records } };
}

export default definePlugin<Options>({
  name: RULES,
  description: "Delivers a project's rules when they apply, and checks that they hold.",
  options: optionsSchema,
  outward: ['remote'],
  contribute: {
    async prompt({ text }, context) {
      const typed = isLane(context.run) ? undefined : typedCommand(text, 'rules', ['accept', 'discard']);
      return typed && (await import('./shelf.ts')).inPrompt(typed.verb, typed.id, context);
    },
    // In `plan` and `finish` the agent has had the rules already, and a worker has them in its brief.
    Fetch: async (_, context) =>
      context.surface === 'hook' && !isLane(context.run) ? (await deliver()).atPrompt(context) : undefined,
    'tool.before': onCall,
    'tool.after': onCall,
    'session.start': async ({ source }, context) =>
      source === 'compact' || source === 'clear' ? (await deliver()).afterCompaction(context) : undefined,
    Review: async (_, context) => (await import('./checks/stage.ts')).reviewStage(context),
  },
  object: { stop: unsubmitted },
  idleWithout: IDLE_UNLESS_WATCHING,
  // Each command has a limit of its own.
  timeLimits: { Review: Number.POSITIVE_INFINITY },
  operations: [...tools, ...commands],
  services: [
    provide(Instructions, instructionsFor),
    provide(Rules, async (context) => (await import('./service.ts')).rulesService(context)),
  ],
  assets: async (context) => (await import('./workflows.ts')).workflowCommands(context),
});
