import { defineOperation, EXIT, type OperationContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { answered, built, explained, impacted, lines, listed, searched, surveyed, walked } from './present.ts';

const building = () => import('./commands/build.ts');
const querying = () => import('./commands/query.ts');
const walking = () => import('./commands/walk.ts');
const surveying = () => import('./commands/overview.ts');

const words = (description: string) => z.string().check(z.trim(), z.minLength(1), z.describe(description));
const flag = (description: string) => z._default(z.boolean(), false).check(z.describe(description));
const count = (fallback: number, description: string) =>
  z._default(z.int().check(z.gte(1)), fallback).check(z.describe(description));
const optional = (description: string) => z.optional(z.string().check(z.minLength(1))).check(z.describe(description));
const within = () => optional('Only files that this glob or folder names');

export const build = defineOperation({
  name: 'graph build',
  summary: 'Build the code graph, or bring it up to date.',
  input: () => z.object({ force: flag('Read every file again'), cacheOnly: flag('Write nothing into graphify-out') }),
  run: async (input, context) => (await building()).build(input, context),
  present: built,
});

export const query = defineOperation({
  name: 'graph query',
  summary: 'Find the files and symbols that a question or task is about.',
  input: () =>
    z.object({
      text: z.string().check(z.describe('Words, names or a whole task')),
      limit: count(10, 'The most files to give'),
      budget: count(2_000, 'About how many tokens the answer may take'),
      path: within(),
    }),
  args: ['text'],
  batch: true,
  run: async (input, context: OperationContext<Options>) => (await querying()).query(input, context),
  present: answered,
});

export const codesearch = defineOperation({
  name: 'codesearch',
  summary: 'Find lines of code by a name, exact text or plain words. With only a path, list files.',
  input: () =>
    z.object({
      text: z._default(z.string(), '').check(z.describe('A name, exact text or plain words')),
      limit: count(20, 'The most lines to give'),
      path: within(),
      regex: flag('The text is a regular expression'),
    }),
  args: ['text'],
  batch: true,
  run: async (input, context: OperationContext<Options>) => (await querying()).codesearch(input, context),
  present: searched,
});

export const impact = defineOperation({
  name: 'graph impact',
  summary: 'List what depends on files or symbols, and the tests that reach them.',
  input: () =>
    z.object({
      targets: z
        ._default(z.array(words('A file or symbol')), [])
        .check(z.describe('Files or symbols. The default is every uncommitted change')),
    }),
  args: ['targets'],
  run: async (input, context) => (await walking()).impact(input, context),
  present: impacted,
});

export const path = defineOperation({
  name: 'graph path',
  summary: 'Show how one file or symbol leads to another.',
  input: () => z.object({ from: words('A file or symbol'), to: words('Another file or symbol') }),
  args: ['from', 'to'],
  run: async (input, context) => (await walking()).path(input, context),
  present: walked,
  exitCode: ({ found }) => (found ? EXIT.ok : EXIT.notVerified),
});

export const explain = defineOperation({
  name: 'graph explain',
  summary: 'Show where a file or symbol is, what it uses and what uses it.',
  input: () => z.object({ target: words('A file or symbol') }),
  args: ['target'],
  run: async (input, context) => (await walking()).explain(input, context),
  present: explained,
});

export const check = defineOperation({
  name: 'graph check',
  summary: 'Say whether the stored graph matches the files. It builds nothing.',
  run: async (_, context) => (await building()).check(context),
  present: ({ status, stale }) => lines(messages[status]({ count: stale.length }), ...listed(stale)),
  exitCode: ({ status }) => (status === 'fresh' ? EXIT.ok : EXIT.notVerified),
});

export const overview = defineOperation({
  name: 'graph overview',
  summary: 'List the most used symbols, and the communities of files that belong together.',
  input: () => z.object({ limit: count(10, 'The most of each to give') }),
  run: async (input, context) => (await surveying()).overview(input, context),
  present: surveyed,
});

// These two write where they are told to, so they stay within the shell's sandbox and approvals.

export const exportJson = defineOperation({
  name: 'graph export',
  summary: "Write graphify-out/graph.json and GRAPH_REPORT.md, in Graphify's format.",
  input: () => z.object({ out: optional('Write only the JSON, to this file') }),
  caller: 'shell',
  run: async (input, context) => (await building()).exportJson(input, context),
  present: ({ written }) => lines(messages.exported({ files: written.join(', ') })),
});

export const view = defineOperation({
  name: 'graph view',
  summary: 'Write a searchable map of the code as one HTML file.',
  input: () => z.object({ out: optional('Where to write it. The default is graphify-out/keelson-graph.html') }),
  caller: 'shell',
  run: async (input, context) => (await surveying()).view(input, context),
  present: ({ file, files }) => lines(messages.viewWritten({ file, count: files })),
});
