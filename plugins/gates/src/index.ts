import { ExecutionGatePacket, FileChangeFactCard } from '@keelson/contracts/gates';
import { IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { afterCall, beforeCall, objectionsToCall } from './calls.ts';
import { noteUnverified } from './carry.ts';
import { dutiesIn } from './duties.ts';
import { factCards } from './fact-cards.ts';
import { inspect } from './inspect.ts';
import { journalIgnored } from './journal.ts';
import { optionsSchema } from './options.ts';
import { fixWithoutTest, noteFailure, unchangedRetry } from './repeats.ts';
import { ownFilesInCopy, unsafeChecks } from './rules/indirect.ts';
import { missingPlan } from './rules/plan.ts';
import { beginExecution, beginRun, terms } from './stages.ts';
import { objectionToStop, settleAtStop, stillOwed } from './stop.ts';
import { beginTurn } from './turn.ts';
import { waive } from './waive.ts';

export default definePlugin({
  name: 'gates',
  description: 'Decides whether a tool call or a stop may go on.',
  options: optionsSchema,
  needs: [IntentPacket, TaskClassification],
  provides: [FileChangeFactCard, ExecutionGatePacket],
  contribute: {
    prompt: (prompt, context) => journalIgnored(context) ?? beginTurn(prompt, context),
    'tool.before': beforeCall,
    'tool.after': afterCall,
    stop: (stop, context) => journalIgnored(context) ?? settleAtStop(stop, context),
    Critical: (_, context) => beginRun(context),
    Fetch: (_, context) => factCards(context, []),
    Thinking: (_, context) => terms(context),
    'stage.entered': ({ stage }, context) => (stage === 'Execution' ? beginExecution(context) : undefined),
    Execution: (_, context) => factCards(context, context.run.changes()),
    Review: (_, context) => fixWithoutTest(context),
    Evolution: (_, context) => stillOwed(context),
    'stage.ended': noteFailure,
    'run.closed': (_, context) => journalIgnored(context) ?? noteUnverified(context),
    'session.end': (_, context) =>
      journalIgnored(context) ?? (context.run.state.closed ? undefined : noteUnverified(context)),
  },
  object: {
    'tool.before': objectionsToCall,
    stop: objectionToStop,
    Thinking: (_, context) => unsafeChecks(context),
    Execution: (_, context) => ownFilesInCopy(context) ?? missingPlan(context) ?? unchangedRetry(context),
  },
  services: [provide(Instructions, dutiesIn)],
  operations: [inspect, waive],
});
