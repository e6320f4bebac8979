import { type Context, defineOperation, indent, paint, type Text, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import type { Access } from './connection.ts';
import { messages } from './messages.ts';

export const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 1_000;

type Warned<Output> = Output & { warnings?: string[] };

async function withMemory<Output extends object>(
  { project }: Context,
  work: (memory: typeof import('./memory.ts'), access: Access) => Promise<Output>,
): Promise<Warned<Output>> {
  const warnings: string[] = [];
  const access: Access = { root: project.root, warn: (warning) => warnings.push(textOf(warning)) };
  const output = await work(await import('./memory.ts'), access);
  return warnings.length > 0 ? { ...output, warnings } : output;
}

const lines = (warnings: string[] = [], ...said: Text[]): string =>
  [...warnings.map((warning) => paint('yellow', warning)), ...said.map(textOf)].join('\n');

export const memorize = defineOperation({
  name: 'memorize',
  summary: 'Store one lasting fact about this project for later sessions',
  input: () => z.object({ text: z.string().check(z.describe('The fact, complete in itself')) }),
  args: ['text'],
  batch: true,
  listed: true,
  run: ({ text }, context) => withMemory(context, (memory, access) => memory.memorize(access, text, context.now())),
  present: ({ id, merged, redacted, warnings }) =>
    lines(warnings, messages[merged ? 'merged' : 'stored']({ id }), ...(redacted ? [messages.redacted()] : [])),
});

export const recall = defineOperation({
  name: 'recall',
  summary: "Search this project's stored facts",
  input: () =>
    z.object({
      query: z.string().check(z.describe('Plain words')),
      limit: z._default(z.int().check(z.gte(1), z.lte(MAX_LIMIT)), DEFAULT_LIMIT).check(z.describe('The most hits')),
    }),
  args: ['query'],
  batch: true,
  listed: true,
  run: ({ query, limit }, context) =>
    withMemory(context, async (memory, access) => ({ hits: await memory.recall(access, query, limit) })),
  present({ hits, warnings }) {
    const rows = hits.map(({ id, text }) => `${paint('dim', id)}  ${indent(text, id.length + 2).trimStart()}`);
    return lines(warnings, ...(rows.length > 0 ? rows : [messages.noHits()]));
  },
});

export const forget = defineOperation({
  name: 'forget',
  summary: 'Erase one stored fact',
  input: () => z.object({ id: z.string().check(z.describe("The memory's id, or its whole text")) }),
  args: ['id'],
  run: ({ id }, context) => withMemory(context, async (memory, access) => ({ id: await memory.forget(access, id) })),
  present: ({ id, warnings }) => lines(warnings, messages.forgotten({ id })),
});
