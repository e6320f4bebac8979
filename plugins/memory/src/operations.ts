import { MEMORIZE } from '@keelson/contracts/memory';
import {
  type Context,
  defineOperation,
  type OperationContext,
  type RunControl,
  type Text,
  textOf,
} from '@keelson/plugin-kit';
import { indent, paint } from '@keelson/plugin-kit/text';
import { isKeelsonError } from '@keelson/protocol';
import * as z from 'zod/mini';
import { caveatsOf } from './caveats.ts';
import type { Access } from './connection.ts';
import { disciplinesAt } from './location.ts';
import { messages } from './messages.ts';
import type { Options } from './options.ts';

export const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 1_000;

type Warned<Output> = Output & { warnings?: string[] };

export async function withAccess<Output extends object>(
  { project }: Context,
  work: (access: Access) => Promise<Output>,
): Promise<Warned<Output>> {
  const warnings: string[] = [];
  const output = await work({ root: project.root, warn: (warning) => warnings.push(textOf(warning)) });
  return warnings.length > 0 ? { ...output, warnings } : output;
}

export const lines = (warnings: string[] = [], ...said: (Text | false | undefined)[]): string =>
  [...warnings.map((warning) => paint('yellow', warning)), ...said.flatMap((text) => (text ? textOf(text) : []))].join(
    '\n',
  );

const memory = () => import('./memory.ts');

/** Memory belongs to the project, so it can be used while it is unclear which run is calling. */
function callingRun({ runs }: OperationContext): RunControl | undefined {
  try {
    const run = runs.current();
    return run?.state && run;
  } catch (error) {
    if (isKeelsonError(error)) return undefined;
    throw error;
  }
}

/** A sigil in the request of the open run scopes the calls that are made in it. */
function requestOf(context: OperationContext): string | undefined {
  const state = callingRun(context)?.state;
  return state && !state.closed ? state.request : undefined;
}

export const memorize = defineOperation({
  name: MEMORIZE,
  summary: 'Store one lasting fact about this project for later sessions',
  input: () =>
    z.object({
      text: z.string().check(z.describe('The fact, complete in itself. Begin with @always if every session needs it')),
      file: z.optional(z.array(z.string())).check(z.describe('Files whose change makes it stale')),
    }),
  args: ['text'],
  batch: true,
  listed: true,
  run: ({ text, file: files }, context) =>
    withAccess(context, async (access) => {
      const stored = await (await memory()).memorize(access, text, context.now(), {
        files,
        request: requestOf(context),
      });
      const run = context.caller && callingRun(context);
      if (run) {
        const { keptIn, noting } = await import('./keep.ts');
        await run.contribute(noting(run, await keptIn(run, text, stored, access, context)));
      }
      return stored;
    }),
  present: ({ id, merged, redacted, discipline: name, files, warnings }) =>
    lines(
      warnings,
      messages[merged ? 'merged' : 'stored']({ id }),
      redacted && messages.redacted(),
      name && messages.storedIn({ name }),
      files && messages.tied({ files: files.join(', ') }),
    ),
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
  run: ({ query, limit }, context: OperationContext<Options>) =>
    withAccess(context, async (access) => {
      const request = disciplinesAt(access.root).length > 0 ? requestOf(context) : undefined;
      return {
        hits: await (await memory()).recall(access, query, limit, { request, projects: context.options.projects }),
      };
    }),
  present({ hits, warnings }) {
    const rows = hits.map(
      (hit) => `${paint('dim', hit.id)}  ${caveatsOf(hit)}${indent(hit.text, hit.id.length + 2).trimStart()}`,
    );
    return lines(warnings, ...(rows.length > 0 ? rows : [messages.noHits()]));
  },
});

export const forget = defineOperation({
  name: 'forget',
  summary: 'Erase one stored fact',
  input: () => z.object({ id: z.string().check(z.describe("The memory's id, or its whole text")) }),
  args: ['id'],
  run: ({ id }, context) => withAccess(context, async (access) => ({ id: await (await memory()).forget(access, id) })),
  present: ({ id, warnings }) => lines(warnings, messages.forgotten({ id })),
});
