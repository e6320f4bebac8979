import type { Context, Infer, RunContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const tokens = (byDefault: number) => z._default(z.int().check(z.gte(0)), byDefault);
const name = () => z.optional(z.string().check(z.minLength(1)));

export const optionsSchema = () =>
  z.strictObject({
    remote: name().check(z.describe("The git remote that holds the team's library")),
    branch: name().check(z.describe("Its branch; the default is the remote's own")),
    budgetTokens: tokens(1_500).check(z.describe('The most that one turn is told of the libraries unasked')),
    inPlaceTokens: tokens(200).check(z.describe('The same for rule files written for other hosts; 0 delivers none')),
    tools: z.optional(z.boolean()).check(z.describe('List the MCP tools; the default is where there is a library')),
    strict: z
      .optional(z.strictObject({ submit: z.optional(z.boolean()) }))
      .check(z.describe('submit: every turn must be submitted, in any mode')),
  });

export type Options = Infer<typeof optionsSchema>;
export type Setting = Pick<Context<Options>, 'project' | 'options'>;
export type InRun = RunContext<Options>;

export const RULES = 'rules';
