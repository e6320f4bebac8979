import { defineOperation, EXIT, paint, type Text, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import type { Edge, GraphNode } from './graph.ts';
import type { Confidence } from './languages/language.ts';
import { messages } from './messages.ts';

const commands = () => import('./commands.ts');

const ROWS_SHOWN = 30;

const words = (description: string) => z.string().check(z.trim(), z.minLength(1), z.describe(description));
const count = (fallback: number, description: string) =>
  z._default(z.int().check(z.gte(1)), fallback).check(z.describe(description));

const lines = (...parts: (Text | false)[]): string => parts.flatMap((part) => (part ? [textOf(part)] : [])).join('\n');

function listed(rows: string[]): string[] {
  const more = rows.length > ROWS_SHOWN ? [textOf(messages.more({ count: rows.length - ROWS_SHOWN }))] : [];
  return [...rows.slice(0, ROWS_SHOWN), ...more].map((row) => `  ${row}`);
}

const doubt = (confidence: Confidence): string => (confidence === 'EXTRACTED' ? '' : paint('dim', ` ${confidence}`));
const anchor = ({ file, line, kind, label }: GraphNode): string =>
  kind === 'file' ? file : `${file}:${line} ${label} ${paint('dim', kind)}`;
const step = ({ source, relation, target, confidence }: Edge): string =>
  `${source} ${paint('cyan', relation)} ${target}${doubt(confidence)}`;

export const build = defineOperation({
  name: 'graph build',
  summary: 'Build the code graph, or bring it up to date.',
  input: () => z.object({ force: z._default(z.boolean(), false).check(z.describe('Read every file again')) }),
  run: async (input, context) => (await commands()).build(input, context),
  present: ({ files, symbols, edges, read, skipped, warnings }) =>
    lines(
      messages.built({ files, symbols, edges, read }),
      skipped.length > 0 && messages.skipped({ count: skipped.length }),
      ...warnings,
    ),
});

export const query = defineOperation({
  name: 'graph query',
  summary: 'Find the files and symbols that a question or task is about.',
  input: () =>
    z.object({
      text: z.string().check(z.describe('Words, names or a whole task')),
      limit: count(10, 'The most files to give'),
      budget: count(2_000, 'About how many tokens the answer may take'),
    }),
  args: ['text'],
  batch: true,
  run: async (input, context) => (await commands()).query(input, context),
  present({ files, nodes }) {
    const rows = files.flatMap((file) => {
      const own = nodes.filter((node) => node.file === file);
      return own.length > 0 ? own.map(anchor) : file;
    });
    return lines(...rows, rows.length === 0 && messages.noMatch());
  },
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
  run: async (input, context) => (await commands()).impact(input, context),
  present: ({ targets, dependants, tests, warnings }) =>
    targets.length === 0
      ? lines(messages.noTargets())
      : lines(
          messages.dependants({ count: dependants.length }),
          ...listed(
            dependants.map(
              ({ file, depth, confidence }) =>
                `${file} ${paint('dim', textOf(messages.steps({ depth })))}${doubt(confidence)}`,
            ),
          ),
          messages.tests({ count: tests.length }),
          ...listed(tests),
          ...warnings,
        ),
});

export const path = defineOperation({
  name: 'graph path',
  summary: 'Show how one file or symbol leads to another.',
  input: () => z.object({ from: words('A file or symbol'), to: words('Another file or symbol') }),
  args: ['from', 'to'],
  run: async (input, context) => (await commands()).path(input, context),
  present: ({ from, to, found, edges, warnings }) =>
    lines(...edges.map(step), edges.length === 0 && (found ? from : messages.noPath({ from, to })), ...warnings),
  exitCode: ({ found }) => (found ? EXIT.ok : EXIT.notVerified),
});

export const explain = defineOperation({
  name: 'graph explain',
  summary: 'Show where a file or symbol is, what it uses and what uses it.',
  input: () => z.object({ target: words('A file or symbol') }),
  args: ['target'],
  run: async (input, context) => (await commands()).explain(input, context),
  present: ({ node, outgoing, incoming, warnings }) =>
    lines(
      anchor(node),
      ...listed(outgoing.map(({ relation, target, confidence }) => `-> ${relation} ${target}${doubt(confidence)}`)),
      ...listed(incoming.map(({ relation, source, confidence }) => `<- ${source} ${relation} it${doubt(confidence)}`)),
      ...warnings,
    ),
});

export const check = defineOperation({
  name: 'graph check',
  summary: 'Say whether the stored graph matches the files. It builds nothing.',
  run: async (_, context) => (await commands()).check(context),
  present: ({ status, stale }) => lines(messages[status]({ count: stale.length }), ...listed(stale)),
  exitCode: ({ status }) => (status === 'fresh' ? EXIT.ok : EXIT.notVerified),
});
