import { INTENT, TaskClassification } from '@keelson/contracts/intake';
import { defineOperation, EXIT } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { GAPS } from './records.ts';

export const classify = defineOperation({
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

const quote = (about: string) =>
  z.optional(z.string().check(z.trim(), z.minLength(1), z.maxLength(500))).check(z.describe(about));

export const intent = defineOperation({
  name: INTENT,
  summary: "State what the user's words mean: that they are unclear, forbid changes, or allow them again",
  input: () =>
    z.object({
      unclear: z
        .optional(z.enum(GAPS))
        .check(z.describe('ask how far to go, how to delete data, or whether to patch or rewrite')),
      hold: quote("the user's words that forbid every change"),
      go: quote("the user's later words that ask for a change"),
    }),
  listedIf: () => false,
  run: async (stated, context) => (await import('./stated.ts')).state(stated, context),
  present: ({ summary }) => summary,
  exitCode: ({ waiting }) => (waiting ? EXIT.waiting : EXIT.ok),
});
