import { defineOperation } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const workflow = defineOperation({
  name: 'workflow',
  summary: "Show a run's phases, cards and roles, each with its reason",
  input: () =>
    z.object({
      run: z.optional(z.string()).check(z.describe("the run's id, or its start or end; the default is the latest")),
    }),
  args: ['run'],
  listedIf: () => false,
  run: async ({ run }, context) => (await import('./show.ts')).showWorkflow(run, context),
  present: ({ summary }) => summary,
});
