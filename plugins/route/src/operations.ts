import { type Context, defineOperation, defineService, EXIT } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import type { Adviser } from './advise.ts';
import { agentSpecSchema } from './packets.ts';

/** A service, so that the tasks of a batch share it. */
export const Advice = defineService<Adviser>('keelson.dev/routeAdvice/v1');
export const adviser = async (context: Context) => (await import('./advise.ts')).adviserFor(context);

const text = (about: string) => z.string().check(z.trim(), z.minLength(1), z.maxLength(500), z.describe(about));

const route = defineOperation({
  name: 'route',
  summary: 'Rank the agents, skills and commands that could do a task',
  input: () => z.object({ task: z.string().check(z.describe('The task, in plain words')) }),
  args: ['task'],
  batch: true,
  run: async ({ task }, context) => ((await context.service(Advice)) ?? (await adviser(context)))(task),
  present: ({ explanation, candidates }) =>
    [
      ...explanation,
      '',
      ...candidates.map(({ score, name, kind, band }) => `${String(score).padStart(3)}  ${name} (${kind}, ${band})`),
    ].join('\n'),
});

const pick = defineOperation({
  name: 'route pick',
  summary: 'Choose the owner of the work, or of one task',
  input: () =>
    z.object({
      name: text('An agent, skill or command'),
      why: text('Why it suits the task better'),
      task: z.optional(text("A task's id. The default is the work as a whole")),
      run: z.optional(z.string()),
    }),
  args: ['name'],
  run: async (input, context) => (await import('./pick.ts')).pick(input, context),
  present: ({ brief }) => brief,
});

const probe = defineOperation({
  name: 'route probe',
  summary: 'Start MCP servers and list their tools, or look at commands and scripts',
  caller: 'shell',
  input: () =>
    z.object({
      names: z.optional(z.array(z.string())).check(z.describe("The default is the present run's selection")),
      all: z.optional(z.boolean()).check(z.describe('Every MCP server')),
      timeout: z
        .optional(z.int().check(z.minimum(1), z.maximum(60)))
        .check(z.describe('Seconds for a server to answer. Default: 20')),
    }),
  args: ['names'],
  run: async (input, context) => (await import('./truth/probe.ts')).probe(input, context),
  present: ({ summary }) => summary,
  exitCode: ({ probes }) => (probes.every(({ status }) => status === 'passed') ? EXIT.ok : EXIT.notVerified),
});

const calls = defineOperation({
  name: 'route calls',
  summary: 'Show what a run really called',
  input: () => z.object({ run: z.optional(z.string()).check(z.describe('The default is the latest')) }),
  args: ['run'],
  run: async ({ run }, context) => (await import('./truth/show.ts')).showCalls(run, context),
  present: ({ summary }) => summary,
});

const propose = defineOperation({
  name: 'agent propose',
  summary: 'Propose a lasting agent for recurring work',
  input: agentSpecSchema,
  document: true,
  run: async (spec, context) => (await import('./creation/propose.ts')).propose(spec, context),
  present: ({ summary }) => summary,
  exitCode: ({ waiting }) => (waiting ? EXIT.waiting : EXIT.ok),
});

const approve = defineOperation({
  name: 'agent approve',
  summary: "Write a proposed agent into its host's folder",
  caller: 'user',
  input: () =>
    z.object({
      name: text("The agent's name"),
      decline: z.optional(z.boolean()).check(z.describe('Turn it down instead')),
    }),
  args: ['name'],
  run: async (input, context) => (await import('./creation/approval.ts')).approve(input, context),
  present: ({ summary }) => summary,
});

const list = defineOperation({
  name: 'agent list',
  summary: 'List proposed agents',
  run: async (_, context) => (await import('./creation/lifecycle.ts')).listAgents(context),
  present: ({ summary }) => summary,
});

const brief = defineOperation({
  name: 'agent brief',
  summary: "Print the instructions of one of Keelson's own agents",
  input: () => z.object({ name: text("The agent's name") }),
  args: ['name'],
  listedIf: () => false,
  run: async ({ name }) => (await import('./owners/assets.ts')).briefOfAgent(name),
  present: ({ brief }) => brief,
});

export const operations = [route, pick, probe, calls, propose, approve, list, brief];
