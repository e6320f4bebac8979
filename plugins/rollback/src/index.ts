import { Safekeeping } from '@keelson/contracts/rollback';
import { defineOperation, definePlugin, EXIT, provide } from '@keelson/plugin-kit';
import { WriteJournal } from '@keelson/workspace/write-journal';
import * as z from 'zod/mini';

const rollback = defineOperation({
  name: 'rollback',
  summary: "Take a run's changes out of your files, and keep your own",
  caller: 'shell',
  input: () =>
    z.object({
      run: z.optional(z.string()).check(z.describe("a run's id; the default is the latest that changed files")),
      undo: z.optional(z.boolean()).check(z.describe('put back what a rollback took out')),
      all: z
        .optional(z.boolean())
        .check(z.describe('also take out the changes that would be kept, such as those that may be yours')),
      dryRun: z.optional(z.boolean()).check(z.describe('only show what would change')),
    }),
  args: ['run'],
  run: async (request, context) => (await import('./roll.ts')).rollBack(request, context),
  present: ({ summary }) => summary,
  exitCode: ({ complete }) => (complete ? EXIT.ok : EXIT.notVerified),
});

export default definePlugin({
  name: 'rollback',
  description: "Takes a run's changes out of the user's files, and keeps the user's own.",
  services: [
    provide(Safekeeping, ({ workspace }) => ({
      keep: (paths, run, call) => new WriteJournal(run.folder, workspace, run.state.turn.number).keep(call, paths),
    })),
  ],
  operations: [rollback],
});
