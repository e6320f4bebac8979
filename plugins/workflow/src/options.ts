import type { Infer, RunContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    askOnRisk: z
      .optional(z.boolean())
      .check(z.describe('Ask the user before work that is under way grows into risky files. On in strict mode.')),
    largePlan: z
      .optional(z.int().check(z.positive()))
      .check(z.describe('A plan with more files than this, and no tasks, is asked to shrink. The default is 15.')),
  });
export type Options = Infer<typeof optionsSchema>;

export type Workflow = RunContext<Options>;
