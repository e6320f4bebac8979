import { defineOperation, type Operation } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { claimsSchema, decisionSchema, planSchema } from './inputs.ts';
import type { Options } from './options.ts';
import type { Outcome } from './steps.ts';

const steps = () => import('./steps.ts');

/** The agent hears of these when a request calls for them, so they take no room in its list of tools. */
const step = <Input>(operation: Operation<Input, Outcome, Options>) =>
  defineOperation({
    ...operation,
    listedIf: () => false,
    present: ({ summary }) => summary,
    exitCode: ({ exitCode }) => exitCode,
  });

export const operations = [
  step({
    name: 'research status',
    summary: 'Show the research, and the form of each step',
    run: async (_, context) => (await steps()).guide(context),
  }),
  step({
    name: 'research plan',
    summary: 'State a question and its search angles',
    input: planSchema,
    document: true,
    run: async (plan, context) => (await steps()).statePlan(plan, context),
  }),
  step({
    name: 'research claims',
    summary: 'Check claims against the sources read',
    input: claimsSchema,
    document: true,
    run: async ({ claims }, context) => (await steps()).stateClaims(claims, context),
  }),
  step({
    name: 'research validate',
    summary: 'Cross-validate a PR, issue or release decision',
    input: decisionSchema,
    document: true,
    run: async (decision, context) => (await steps()).stateDecision(decision, context),
  }),
  step({
    name: 'research blocked',
    summary: 'Say that the sources cannot be reached',
    input: () => z.object({ why: z.string().check(z.trim(), z.minLength(1), z.maxLength(1_000)) }),
    args: ['why'],
    run: async ({ why }, context) => (await steps()).giveUp(why, context),
  }),
];
