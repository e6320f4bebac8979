import { Memory, MemoryRecallPacket } from '@keelson/contracts/memory';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { commands } from './commands.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { forget, memorize, recall } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { recallForPrompt, tellAgain } from './prompt.ts';

export default definePlugin<Options>({
  name: 'memory',
  description: 'Stores what a project has learned and recalls it when it fits.',
  options: optionsSchema,
  provides: [MemoryRecallPacket],
  contribute: {
    Fetch: (_, context) => recallForPrompt(context),
    'session.start': (_, { run }) => tellAgain(run),
  },
  operations: [memorize, recall, forget, ...commands],
  services: [
    provide(Instructions, () => INSTRUCTIONS),
    provide(Memory, async ({ project, options }) =>
      (await import('./service.ts')).memoryService(project.root, options.projects),
    ),
  ],
});
