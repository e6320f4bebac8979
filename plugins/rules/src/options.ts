import type { Context, Infer, RunContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const tokens = (byDefault: number) => z._default(z.int().check(z.gte(0)), byDefault);

export const optionsSchema = () =>
  z.strictObject({
    /** The git remote that holds the team's library. */
    remote: z.optional(z.string().check(z.minLength(1))),
    /** The default is the remote's own. */
    branch: z.optional(z.string().check(z.minLength(1))),
    /** The most that one turn is told of the library. */
    budgetTokens: tokens(1_500),
    /** The same for files written for other hosts, which nobody asked Keelson to deliver. With 0, it never does. */
    inPlaceTokens: tokens(200),
    /** Whether the MCP tools are listed. The default is: where there is a library. */
    tools: z.optional(z.boolean()),
    strict: z.optional(z.strictObject({ submit: z.optional(z.boolean()) })),
  });

export type Options = Infer<typeof optionsSchema>;
export type Setting = Pick<Context<Options>, 'project' | 'options'>;
export type InRun = RunContext<Options>;

export const RULES = 'rules';
