import { IntentCard, IntentPacket, Orders, TaskClassification } from '@keelson/contracts/intake';
import { defineOperation, definePlugin, provide } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { type Options, optionsSchema } from './options.ts';

const classify = defineOperation({
  name: 'classify',
  summary: 'Say whether a request is a question, ordinary work or regulated work, and why',
  input: () => z.object({ text: z.string().check(z.describe('The request, in plain words')) }),
  output: TaskClassification.schema,
  args: ['text'],
  batch: true,
  run: async ({ text }) => (await import('./request.ts')).classifyText(text),
  present: ({ path, language, reasons }) =>
    [`${path} (${language})`, ...reasons.map((reason) => `  ${reason}`)].join('\n'),
});

export default definePlugin<Options>({
  name: 'intake',
  description: 'Classifies a request and derives its intent.',
  provides: [IntentPacket, TaskClassification, IntentCard],
  options: optionsSchema,
  contribute: {
    Critical: async (_, context) => (await import('./critical.ts')).critical(context),
  },
  services: [provide(Orders, async () => (await import('./orders/orders.ts')).orders)],
  operations: [classify],
});
