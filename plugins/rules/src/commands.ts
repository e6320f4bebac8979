// The person's side: drafts, the team's library, packs and figures. The model is told of none.
import { defineOperation, EXIT, type Infer, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { draftLines, listLines, statsLines, syncLines } from './present.ts';
import type { Call } from './protocol/caller.ts';

const acceptInput = () =>
  z.object({
    id: z.optional(z.string()).check(z.describe('the draft; may be left out when there is only one')),
    to: z.optional(z.enum(['project', 'team'])).check(z.describe('the library for a new file')),
    force: z.optional(z.boolean()).check(z.describe('overwrite what has changed since the draft was written')),
  });

const shelf = () => import('./shelf.ts');

export const commands = [
  defineOperation({
    name: 'rules list',
    summary: 'List every rule, workflow and context file, highest priority first',
    caller: 'shell',
    run: async (_, call: Call) => (await import('./protocol/reading.ts')).discover({}, call),
    present: listLines,
  }),
  defineOperation({
    name: 'rules drafts',
    summary: 'Show the drafts that wait for you, as diffs',
    caller: 'shell',
    run: async (_, { project }: Call) => (await shelf()).listDrafts(project),
    present: draftLines,
  }),
  defineOperation({
    name: 'rules accept',
    summary: 'Put a draft into effect',
    caller: 'user',
    input: acceptInput,
    args: ['id'],
    run: async (input: Infer<typeof acceptInput>, call: Call) => (await shelf()).acceptAndSend(input, call),
    present: ({ summary }) => summary,
  }),
  defineOperation({
    name: 'rules discard',
    summary: 'Drop a draft',
    caller: 'shell',
    input: () => z.pick(acceptInput(), { id: true }),
    args: ['id'],
    run: async ({ id }, { project }: Call) => (await shelf()).discard(id, project),
    present: ({ id }) => textOf(messages.discarded({ id })),
  }),
  defineOperation({
    name: 'rules sync',
    summary: "Fetch the team's library, and push accepted drafts as branches",
    caller: 'shell',
    run: async (_, call: Call) => (await import('./team/sync.ts')).sync(call),
    present: syncLines,
    exitCode: ({ online, outgoing }) =>
      online && outgoing.every(({ status }) => status !== 'conflict' && status !== 'queued')
        ? EXIT.ok
        : EXIT.notVerified,
  }),
  defineOperation({
    name: 'rules trust',
    summary: "Let the commands in the team's rules run, as they are now",
    caller: 'user',
    run: async (_, call: Call) => (await shelf()).trustTeam(call),
    present: ({ commands }) => [textOf(messages.trusted({ count: commands.length })), ...commands].join('\n  '),
  }),
  defineOperation({
    name: 'rules pack',
    summary: "Copy a pack of rules into the project's library",
    caller: 'user',
    input: () => z.object({ name: z.enum(['gm']).check(z.describe("gm: that tool's code disciplines")) }),
    args: ['name'],
    run: async ({ name }, { project }: Call) => (await import('./packs/add.ts')).addPack(name, project),
    present: ({ added }) => [textOf(messages.packAdded({ count: added.length })), ...added].join('\n  '),
  }),
  defineOperation({
    name: 'rules stats',
    summary: 'Show how each rule is used, and which are dead or costly',
    listedIf: () => false,
    run: async (_, call: Call) => (await import('./stats.ts')).statsOf(call),
    present: statsLines,
  }),
];
