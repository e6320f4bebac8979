// The commands. Their work is imported late, so that a hook never loads the YAML parser for them.
import { defineOperation, EXIT, type OperationContext, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import { FAILURE_MODES, ROUTE_FAMILIES } from '../taxonomy.ts';
import { presentBoard, presentMutables } from './present.ts';

export type Commanding = OperationContext<Options>;

const prd = () => import('./prd.ts');
const mutables = () => import('./mutables.ts');
const board = () => import('./board.ts');

const MAX_CHARS = 8_000;
const words = (about: string) => z.string().check(z.trim(), z.minLength(1), z.maxLength(MAX_CHARS), z.describe(about));
const maybe = (about: string) => z.optional(words(about));
const several = (about: string) => z.optional(z.array(words(about)).check(z.describe(about)));
const oneOf = <const Words extends readonly string[]>(all: Words) => z.optional(z.enum(all));
const newId = () =>
  z.optional(
    z.string().check(z.regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u), z.describe('The default is made from the text')),
  );
const said = ({ summary }: { summary: string }): string => summary;

export const itemInput = () =>
  z.object({
    subject: words('What to do'),
    id: newId(),
    description: maybe('The precise criterion'),
    effort: oneOf(['small', 'medium', 'large']),
    category: oneOf(['feature', 'bug', 'refactor', 'infra']),
    routeFamily: oneOf(ROUTE_FAMILIES),
    load: z.optional(z.number().check(z.gte(0), z.lte(1), z.describe('The harm if it is wrong, from 0 to 1'))),
    failureMode: z.optional(z.array(z.int().check(z.gte(1), z.lte(FAILURE_MODES.length)))),
    routeFit: oneOf(['unexamined', 'examined', 'dominant']),
    authorization: oneOf(['none', 'weak_prior']),
    blockedBy: several('An item that must be done first, or "external"'),
    blocking: several('An item that waits for this one'),
    mutable: several('A mutable that it rests on'),
    acceptance: several('A criterion that is either met or not'),
    edgeCase: several('A way in which it could fail'),
    file: several('A file or folder that it changes'),
    check: maybe('A command that exits 0 once the item is done'),
  });

export const witnessInput = () =>
  z.object({
    id: words('Its id'),
    evidence: maybe('"file:line", "search: TEXT", "$ COMMAND" that has run, "user: QUOTE", or "spool:N"'),
    check: maybe('A command for Keelson to run now, which must exit 0'),
  });

const prdOperations = [
  defineOperation({
    name: 'prd list',
    summary: 'List the items of prd.yml',
    run: async (_, context: Commanding) => (await board()).listItems(context),
    present: presentBoard,
  }),
  defineOperation({
    name: 'prd check',
    summary: 'Say what planning still lacks',
    run: async (_, context: Commanding) => (await board()).checkPlan(context),
    present: ({ gaps }) => (gaps.length > 0 ? gaps.join('\n') : textOf(messages.planned())),
    exitCode: ({ planned }) => (planned ? EXIT.ok : EXIT.notVerified),
  }),
  defineOperation({
    name: 'prd add',
    summary: 'Add an item',
    input: itemInput,
    args: ['subject'],
    run: async (input, context: Commanding) => (await prd()).add(input, context),
    present: said,
  }),
  defineOperation({
    name: 'prd start',
    summary: 'Take an item, so that no other agent does',
    input: () => z.object({ id: maybe('The default is the ready item with the highest budget') }),
    args: ['id'],
    run: async ({ id }, context: Commanding) => (await prd()).start(id, context),
    present: said,
  }),
  defineOperation({
    name: 'prd witness',
    summary: 'Give the evidence for an item',
    input: witnessInput,
    args: ['id', 'evidence'],
    run: async (input, context: Commanding) => (await prd()).witness(input, context),
    present: said,
  }),
  defineOperation({
    name: 'prd done',
    summary: 'Show that an item is met, and remove it',
    input: witnessInput,
    args: ['id', 'evidence'],
    run: async (input, context: Commanding) => (await prd()).done(input, context),
    present: said,
  }),
  defineOperation({
    name: 'prd pause',
    summary: 'End this turn with a question that only the user can answer',
    input: () => z.object({ question: words('What the user must answer') }),
    args: ['question'],
    run: async ({ question }, context: Commanding) => (await prd()).pause(question, context),
    present: said,
  }),
  defineOperation({
    name: 'prd plan',
    summary: 'Print the open items as a plan for `run --plan`',
    run: async (_, context: Commanding) => (await board()).asPlan(context),
  }),
  defineOperation({
    name: 'prd history',
    summary: 'List past items and mutables',
    run: async (_, { project }: Commanding) => ({ history: (await import('../file/store.ts')).history(project.root) }),
    present: ({ history }) => history.map(({ at, event, id }) => `${at}  ${event.padEnd(9)} ${id}`).join('\n'),
  }),
];

const mutableOperations = [
  defineOperation({
    name: 'mutable list',
    summary: 'List the assumptions in mutables.yml',
    run: async (_, context: Commanding) => (await board()).listMutables(context),
    present: presentMutables,
  }),
  defineOperation({
    name: 'mutable add',
    summary: 'Record an assumption, which holds all writes until it is witnessed',
    input: () => z.object({ claim: words('What is assumed'), id: newId(), method: maybe('How to find out') }),
    args: ['claim'],
    run: async (input, context: Commanding) => (await mutables()).add(input, context),
    present: said,
  }),
  defineOperation({
    name: 'mutable witness',
    summary: 'Give the evidence that settles an assumption',
    input: witnessInput,
    args: ['id', 'evidence'],
    run: async (input, context: Commanding) => (await mutables()).witness(input, context),
    present: said,
  }),
  defineOperation({
    name: 'mutable check',
    summary: 'Say whether an unknown holds a shell command',
    input: () => z.object({ command: z.string().check(z.describe('The command, as one argument')) }),
    args: ['command'],
    run: async ({ command }, context: Commanding) => (await mutables()).check(command, context),
    present: ({ verdict, reasons }) => [verdict, ...reasons.map(({ message }) => message)].join('\n'),
    exitCode: ({ verdict }) => (verdict === 'pass' ? EXIT.ok : EXIT.notVerified),
  }),
  defineOperation({
    name: 'mutable clear',
    summary: 'Remove the witnessed assumptions',
    run: async (_, context: Commanding) => (await mutables()).clear(context),
    present: said,
  }),
  defineOperation({
    name: 'mutable drop',
    summary: 'Remove assumptions without evidence',
    caller: 'user',
    input: () =>
      z.object({ ids: several('Their ids'), all: z.optional(z.boolean()).check(z.describe('Every open one')) }),
    args: ['ids'],
    run: async (input, context: Commanding) => (await mutables()).drop(input, context),
    present: said,
  }),
];

export const operations = [...prdOperations, ...mutableOperations];
