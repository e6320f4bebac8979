import { defineOperation, EXIT } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const rollback = defineOperation({
  name: 'rollback',
  summary: "Take a run's changes out of your files, and keep your own",
  caller: 'shell',
  input: () =>
    z.object({
      run: z.optional(z.string()).check(z.describe("a run's id; the default is the latest that changed files")),
      undo: z.optional(z.boolean()).check(z.describe('put back what a rollback took out')),
      dryRun: z.optional(z.boolean()).check(z.describe('only show what would change')),
    }),
  args: ['run'],
  run: async (request, context) => (await import('./rollback/roll.ts')).rollBack(request, context),
  present: ({ summary }) => summary,
  exitCode: ({ complete }) => (complete ? EXIT.ok : EXIT.notVerified),
});

export const workflow = defineOperation({
  name: 'workflow',
  summary: "Show a run's phases, cards and lanes, each with its reason",
  input: () =>
    z.object({
      run: z.optional(z.string()).check(z.describe("the run's id, or its start or end; the default is the latest")),
    }),
  args: ['run'],
  listedIf: () => false,
  run: async ({ run }, context) => (await import('./show.ts')).showWorkflow(run, context),
  present: ({ summary }) => summary,
});
