import { ExecutionGatePacket, FileChangeFactCard } from '@keelson/contracts/gates';
import { IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide, type ToolCall } from '@keelson/plugin-kit';
import { dutiesIn } from './duties.ts';
import { inspect } from './inspect.ts';
import { enforces, optionsSchema } from './options.ts';
import { waive } from './waive.ts';

// Every tool call loads this file, so each event loads its own code.
const calls = () => import('./calls.ts');
const cards = () => import('./fact-cards.ts');
const indirect = () => import('./rules/indirect.ts');
const repeats = () => import('./repeats.ts');
const stages = () => import('./stages.ts');
const stops = () => import('./stop.ts');

const mayWrite = ({ kind }: ToolCall): boolean => kind === 'edit' || kind === 'shell' || kind === 'other';

export default definePlugin({
  name: 'gates',
  description: 'Decides whether a tool call or a stop may go on.',
  options: optionsSchema,
  needs: [IntentPacket, TaskClassification],
  provides: [FileChangeFactCard, ExecutionGatePacket],
  contribute: {
    prompt: async (prompt, context) => (await import('./turn.ts')).beginTurn(prompt, context),
    'tool.before': async (action, context) =>
      mayWrite(action.call) ? (await calls()).beforeCall(action, context) : undefined,
    'tool.after': async (action, context) =>
      mayWrite(action.call)
        ? (await calls()).afterCall(action, context)
        : (await import('./looks.ts')).afterLook(action, context),
    stop: async (stop, context) => (await stops()).settleAtStop(stop, context),
    Critical: async (_, context) => (await stages()).beginRun(context),
    Fetch: async (_, context) => (await cards()).factCards(context, []),
    Thinking: async (_, context) => (await stages()).terms(context),
    'stage.entered': async ({ stage }, context) =>
      stage === 'Execution' ? (await stages()).beginExecution(context) : undefined,
    Execution: async (_, context) => (await cards()).factCards(context, context.run.changes()),
    Review: async (_, context) => (await repeats()).fixWithoutTest(context),
    Evolution: async (_, context) => (await stops()).stillOwed(context),
    'stage.ended': async (ended, context) => (await repeats()).noteFailure(ended, context),
    'run.closed': async (_, context) => (await stops()).endRun(context),
    'session.end': async (_, context) => (await stops()).endSession(context),
  },
  object: {
    async 'tool.before'(action, context) {
      if (mayWrite(action.call)) return (await calls()).objectionsToCall(action);
      const yields = action.call.kind === 'search' && enforces(context, 'codesearchOnly');
      return yields ? (await import('./rules/codesearch.ts')).plainSearch(action.call, context) : undefined;
    },
    stop: async (stop, context) => (await stops()).objectionToStop(stop, context),
    Thinking: async (_, context) => (await indirect()).unsafeChecks(context),
    Execution: async (_, context) =>
      (await indirect()).ownFilesInCopy(context) ??
      (await import('./rules/plan.ts')).missingPlan(context) ??
      (await repeats()).unchangedRetry(context),
  },
  services: [provide(Instructions, dutiesIn)],
  operations: [inspect, waive],
});
