import { QueuedLanes } from '@keelson/contracts/dispatch';
import { defineOperation, definePlugin, type OperationContext, provide, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { type Options, optionsSchema } from './options.ts';

const worker = defineOperation({
  name: 'worker',
  summary: 'Take lanes from a queue and run them on this machine, until stopped',
  caller: 'user',
  input: () =>
    z.object({
      queue: z.optional(z.string()).check(z.describe('a Redis URL; the default is $KEELSON_QUEUE')),
      remote: z.string().check(z.minLength(1), z.describe('the one git repository that it works on')),
      slots: z._default(z.int().check(z.gte(1), z.lte(256)), 3).check(z.describe('how many lanes it runs at once (3)')),
      allowExec: z.optional(z.boolean()).check(z.describe('run any shell command that a job names')),
    }),
  run: async (posting, context: OperationContext<Options>) => (await import('./worker.ts')).serve(posting, context),
  present: ({ lanes }) => textOf(messages.stopped({ count: lanes })),
});

export default definePlugin<Options>({
  name: 'dispatch-bullmq',
  description: 'Runs lanes on other machines, through BullMQ and a git remote.',
  options: optionsSchema,
  services: [
    provide(QueuedLanes, (context) => ({
      open: async (setting) => (await import('./coordinator.ts')).openQueue(setting, context),
    })),
  ],
  operations: [worker],
});
