import { Memory, MemoryKeptPacket, MemoryRecallPacket } from '@keelson/contracts/memory';
import { IDLE_UNLESS_WATCHING } from '@keelson/contracts/rules';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { commands } from './commands.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { announce, onEvolution, onPrompt } from './listeners.ts';
import { forget, memorize, recall } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { recallForCall, recallForPrompt, tellAgain } from './prompt.ts';
import { MEMORY } from './records.ts';

export default definePlugin<Options>({
  name: MEMORY,
  description: 'Stores what a project has learned and recalls it when it fits.',
  options: optionsSchema,
  outward: ['projects'],
  provides: [MemoryRecallPacket, MemoryKeptPacket],
  contribute: {
    prompt: onPrompt,
    Fetch: (_, context) => recallForPrompt(context),
    'session.start': tellAgain,
    'tool.before': recallForCall,
    'tool.after': recallForCall,
    stop: announce,
    Evolution: (_, context) => onEvolution(context),
  },
  idleWithout: { ...IDLE_UNLESS_WATCHING, stop: 'unannounced' },
  operations: [memorize, recall, forget, ...commands],
  services: [
    provide(Instructions, () => INSTRUCTIONS),
    provide(Memory, async ({ project, options }) =>
      (await import('./service.ts')).memoryService(project.root, options.projects),
    ),
  ],
});
