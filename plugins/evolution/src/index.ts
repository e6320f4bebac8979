import { EvolutionWritebackPacket, ScarPacket, Scars } from '@keelson/contracts/evolution';
import { MemoryKeptPacket } from '@keelson/contracts/memory';
import { IDLE_UNLESS_WATCHING } from '@keelson/contracts/rules';
import { AddedChecks } from '@keelson/contracts/verify';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { announceAtStop, askEarly, onCall, onPrompt, warnOfScars } from './listeners.ts';
import { commands } from './operations.ts';
import { EVOLUTION } from './records.ts';

export default definePlugin({
  name: EVOLUTION,
  description: 'Turns a failure that could come back into a warning and a check for later runs.',
  needs: [MemoryKeptPacket],
  provides: [EvolutionWritebackPacket, ScarPacket],
  contribute: {
    prompt: onPrompt,
    Fetch: (_, context) => warnOfScars(context),
    'session.start': ({ source }, context) => (source === 'compact' ? warnOfScars(context, true) : undefined),
    'tool.before': onCall,
    'tool.after': onCall,
    'stage.ended': askEarly,
    stop: announceAtStop,
    Evolution: async (_, context) => (await import('./writeback.ts')).decideWriteback(context),
  },
  idleWithout: { ...IDLE_UNLESS_WATCHING, stop: 'announce' },
  operations: commands,
  services: [
    provide(Scars, async (context) => (await import('./scars/recall.ts')).scarsService(context)),
    provide(AddedChecks, async (context) => (await import('./scars/recall.ts')).scarTests(context)),
  ],
});
