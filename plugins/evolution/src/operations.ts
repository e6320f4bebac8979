import { defineOperation, textOf } from '@keelson/plugin-kit';
import { indent, paint } from '@keelson/plugin-kit/text';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import type { Amendment } from './scars/approval.ts';
import type { Listed } from './scars/desk.ts';

const desk = () => import('./scars/desk.ts');

const words = (help: string) =>
  z.string().check(z.regex(/\S/, { error: () => textOf(messages.empty()) }), z.maxLength(2_000), z.describe(help));
const named = () =>
  z.object({ id: z.optional(z.string()).check(z.describe('the scar; may be left out when only one is proposed')) });
const fields = () =>
  z.object({
    pattern: words('what went wrong'),
    rule: words('what to do in future'),
    test: z.optional(words('a shell command that fails while the mistake is there')),
    paths: z.optional(z.array(z.string())).check(z.describe('a glob for the files that it is about; may be repeated')),
  });

function scarLines({ id, status, failurePattern, preventionRule, test, paths }: Listed): string {
  const facts = [
    test && messages.testLine({ test }),
    paths.length > 0 && messages.pathsLine({ paths: paths.join(', ') }),
  ];
  const lines = [failurePattern, preventionRule, ...facts.flatMap((fact) => (fact ? paint('dim', textOf(fact)) : []))];
  return `${paint('bold', id)} (${status})\n${indent(lines.join('\n'), 2)}`;
}

const summary = ({ summary }: { summary: string }): string => summary;

export const commands = [
  defineOperation({
    name: 'scar list',
    summary: 'List the proposed and the approved scars',
    listedIf: () => false,
    run: async (_, context) => (await desk()).list(context),
    present({ scars, warnings }) {
      const hint = scars.some(({ status }) => status === 'proposed') ? [messages.howToApprove()] : [];
      return [...(scars.length > 0 ? scars.map(scarLines) : [messages.noScars()]), ...hint, ...warnings]
        .map(textOf)
        .join('\n');
    },
  }),
  defineOperation({
    name: 'scar approve',
    summary: 'Keep a proposed scar: later work like it is warned, and must pass its test',
    caller: 'user',
    input: () => z.extend(named(), z.partial(fields()).shape),
    args: ['id'],
    async run({ id, pattern: failurePattern, rule: preventionRule, test, paths }, context) {
      const given = Object.entries({ failurePattern, preventionRule, test, paths }).filter(
        ([, value]) => value !== undefined,
      );
      return (await desk()).approveScar(id, Object.fromEntries(given) as Amendment, context);
    },
    present: summary,
  }),
  defineOperation({
    name: 'scar reject',
    summary: 'Drop a proposed scar for good',
    caller: 'user',
    input: named,
    args: ['id'],
    run: async ({ id }, context) => (await desk()).rejectScar(id, context),
    present: summary,
  }),
  defineOperation({
    name: 'scar retire',
    summary: 'Delete an approved scar',
    caller: 'user',
    input: () => z.object({ id: words('the scar') }),
    args: ['id'],
    run: async ({ id }, context) => (await desk()).retireScar(id, context),
    present: summary,
  }),
  defineOperation({
    name: 'scar propose',
    summary: 'Propose a scar, for the user to approve',
    caller: 'shell',
    input: fields,
    run: async ({ pattern: failurePattern, rule: preventionRule, test = null, paths = [] }, context) =>
      (await desk()).proposeScar({ failurePattern, preventionRule, test, paths }, context),
    present: summary,
  }),
];
