// Looking after the stores. The model is told of none of these.
import { causeOf, defineOperation, KeelsonError } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { writeAtomically } from '@keelson/workspace';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { lines, withAccess } from './operations.ts';
import type { Summary } from './overview.ts';

const [archive, overview] = [() => import('./archive.ts'), () => import('./overview.ts')];

function summaryLines({ discipline: name, count, enabled, setAside }: Summary): Message[] {
  const own = name ? messages[enabled ? 'inDiscipline' : 'inDisabled']({ name, count }) : messages.inDefault({ count });
  return [own, ...setAside.map((file) => messages.keptDamaged({ file }))];
}

const asLines = (memories: object[]): string => memories.map((memory) => JSON.stringify(memory)).join('\n');

export const commands = [
  defineOperation({
    name: 'memory status',
    summary: 'Show how many memories each store holds',
    listedIf: () => false,
    run: (_, context) =>
      withAccess(context, async (access) => ({ stores: await (await overview()).summaries(access) })),
    present: ({ stores, warnings }) =>
      lines(warnings, ...(stores.length > 0 ? stores.flatMap(summaryLines) : [messages.inDefault({ count: 0 })])),
  }),
  defineOperation({
    name: 'memory export',
    summary: 'Write every memory as JSON Lines',
    caller: 'shell',
    input: () => z.object({ file: z.optional(z.string()).check(z.describe('the default is standard output')) }),
    args: ['file'],
    run: ({ file }, context) =>
      withAccess(context, async (access) => {
        const memories = await (await archive()).exportLines(access);
        const count = memories.length;
        if (!file || file === '-') return { count, memories };
        try {
          writeAtomically(file, count > 0 ? `${asLines(memories)}\n` : '', 0o600);
        } catch (error) {
          throw new KeelsonError(messages.unwritableExport({ file, cause: causeOf(error) }));
        }
        return { count, file };
      }),
    // A warning comes first, so that an import stops at it and no short export passes for a whole one.
    present: ({ count, file = '', memories, warnings }) =>
      lines(warnings, memories ? asLines(memories) : messages.exported({ count, file })),
  }),
  defineOperation({
    name: 'memory import',
    summary: 'Add the memories of an export, merging duplicates',
    caller: 'shell',
    input: () => z.object({ file: z._default(z.string(), '-').check(z.describe('the default is standard input')) }),
    args: ['file'],
    run: ({ file }, context) =>
      withAccess(context, async (access) => (await archive()).importFile(access, file, context.now())),
    present: ({ warnings, ...counts }) => lines(warnings, messages.imported(counts)),
  }),
  defineOperation({
    name: 'discipline',
    summary: 'List the disciplines, show one, or switch one on or off',
    listedIf: () => false,
    input: () =>
      z.object({
        name: z.optional(z.string()).check(z.describe('such as @billing')),
        enable: z.optional(z.boolean()).check(z.describe('read it in every recall')),
        disable: z.optional(z.boolean()).check(z.describe('read it only when it is named')),
      }),
    args: ['name'],
    run: ({ name, enable, disable }, context) =>
      withAccess(context, async (access) => {
        if ((enable && disable) || (!name && (enable || disable))) throw new KeelsonError(messages.whichDiscipline());
        const { inspect, summaries } = await overview();
        if (name) return inspect(access, name, disable ? false : enable);
        return { disciplines: (await summaries(access)).filter(({ discipline }) => discipline), memories: [] };
      }),
    present: ({ disciplines, memories, warnings }) =>
      lines(
        warnings,
        ...(disciplines.length > 0 ? disciplines.flatMap(summaryLines) : [messages.noDisciplines()]),
        ...memories.map(({ id, text }) => `${id}  ${text}`),
      ),
  }),
];
