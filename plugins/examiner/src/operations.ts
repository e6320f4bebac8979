import { defineOperation, EXIT } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { testSchema, text } from './input.ts';

const session = () => import('./session.ts');

const examine = defineOperation({
  name: 'examine',
  summary: 'Print the brief for a second agent, which tries to show that the request is unmet',
  caller: 'shell',
  run: async (_, context) => (await session()).brief(context),
  present: ({ brief }) => brief,
});

const test = defineOperation({
  name: 'examine test',
  summary: "Run an examiner's test in a copy. If it fails, the run cannot pass until it does",
  caller: 'shell',
  input: testSchema,
  document: true,
  run: async (given, context) => (await session()).handIn(given, context),
  present: ({ summary }) => summary,
  exitCode: ({ counts }) => (counts ? EXIT.ok : EXIT.notVerified),
});

const none = defineOperation({
  name: 'examine none',
  summary: 'Record that the examiner has no objection',
  caller: 'shell',
  run: async (_, context) => (await session()).findNothing(context),
  present: ({ summary }) => summary,
});

const dispute = defineOperation({
  name: 'examine dispute',
  summary: "Ask the user to set the examiner's test aside",
  caller: 'shell',
  input: () => z.object({ why: text('Why the test asks for what the user did not', 500) }),
  args: ['why'],
  run: async ({ why }, context) => (await session()).dispute(why, context),
  present: ({ summary }) => summary,
});

export const operations = [examine, test, none, dispute];
