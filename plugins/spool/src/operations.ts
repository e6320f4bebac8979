// The spool runs code outside any agent's sandbox, so only the user starts it.
import { defineOperation, EXIT } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import type { Spooling } from './options.ts';
import { describeResult } from './results.ts';

const control = () => import('./control.ts');
const said = ({ summary }: { summary: string }): string => summary;

export const operations = [
  defineOperation({
    name: 'spool start',
    summary: 'Start the watcher that runs the jobs in exec-spool/in',
    caller: 'user',
    run: async (_, context: Spooling) => (await control()).start(context),
    present: said,
  }),
  defineOperation({
    name: 'spool serve',
    summary: 'Run the watcher in this terminal, until Ctrl-C',
    caller: 'user',
    run: async (_, context: Spooling) => (await import('./watcher/serve.ts')).serve(context),
    present: said,
  }),
  defineOperation({
    name: 'spool stop',
    summary: 'End the watcher and all that it started',
    caller: 'user',
    run: async (_, context: Spooling) => (await control()).stop(context),
    present: said,
  }),
  defineOperation({
    name: 'spool restart',
    summary: 'Stop the watcher and start it again',
    caller: 'user',
    async run(_, context: Spooling) {
      const { stop, start } = await control();
      await stop(context);
      return start(context);
    },
    present: said,
  }),
  defineOperation({
    name: 'spool status',
    summary: 'Say whether the spool runs',
    run: async (_, context: Spooling) => (await control()).status(context.project.root),
    present: ({ summary }) => summary,
    exitCode: ({ state }) => (state === 'running' ? EXIT.ok : EXIT.notVerified),
  }),
  defineOperation({
    name: 'spool wait',
    summary: "Wait for a spool job's output",
    input: () =>
      z.object({
        id: z.string().check(z.regex(/^[^\\/.][^\\/]*$/), z.describe("The job's file name, without its ending")),
        seconds: z._default(z.number().check(z.gte(0), z.lte(86_400)), 110).check(z.describe('The longest wait')),
      }),
    args: ['id'],
    run: async ({ id, seconds }, { project, signal }: Spooling) =>
      (await control()).waitFor(project.root, id, seconds * 1000, signal),
    present: describeResult,
    exitCode: ({ exitCode }) => (exitCode === 0 ? EXIT.ok : EXIT.notVerified),
  }),
];
